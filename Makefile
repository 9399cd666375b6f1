PREFIX ?= /usr/local
BINARY := .build/release/ipa-audit
VENV := .build/venv
SWIFT_SOURCES := Package.swift Plugins Sources Tests Fuzz
PYTHON_SOURCES := Benchmarks Fuzz Samples
SHELL_SOURCES := .ci/run $(wildcard scripts/*.sh scripts/link/*.sh docs/recipes/*.sh)

# Homebrew's libarchive and libxml2 are keg-only: pkg-config finds them only if it is told where they are.
BREW := $(if $(filter Darwin,$(shell uname -s)),$(shell brew --prefix 2>/dev/null))
ifneq ($(BREW),)
KEGS := $(BREW)/opt/libarchive/lib/pkgconfig:$(BREW)/opt/libxml2/lib/pkgconfig
export PKG_CONFIG_PATH := $(if $(PKG_CONFIG_PATH),$(PKG_CONFIG_PATH):)$(KEGS)
endif

# A build without debug information is faster, and the demo and the tests share it. Outside CI, a newer compiler's
# warnings must not stop them, so lint has a build of its own.
QUICK := -debug-info-format none
STRICT := -Xswiftc -warnings-as-errors
DEBUG_FLAGS := $(QUICK) $(if $(CI),$(STRICT))
LINT_FLAGS := $(QUICK) $(STRICT) $(if $(CI),,--scratch-path .build/lint)

# There are no XCTest tests, and its runner leaks.
SANITIZED_TESTS := swift test --quiet --disable-xctest -Xswiftc -use-ld=lld

export SWIFT_BACKTRACE := enable=no

.PHONY: build demo test snapshots sanitize lint format bench fuzz samples docs install uninstall dist check-dist clean
.PHONY: libraries

build: libraries
	scripts/build.sh

# The sample is meant to fail its gate, with status 1.
demo: libraries
	swift build $(DEBUG_FLAGS) --product ipa-audit
	.build/debug/ipa-audit Samples/OptIn.ipa || [ $$? -eq 1 ]

test: libraries $(VENV)/ready
	@scripts/install-packages.sh test
	swift test --quiet $(DEBUG_FLAGS)
	IPA_AUDIT=.build/debug/ipa-audit $(VENV)/bin/pytest -q -rfEs --numprocesses auto Tests/CommandLine

snapshots: libraries $(VENV)/ready
	@scripts/install-packages.sh test
	UPDATE_SNAPSHOTS=1 swift test --quiet $(DEBUG_FLAGS) --filter CatalogueTests
	UPDATE_SNAPSHOTS=1 IPA_AUDIT=.build/debug/ipa-audit $(VENV)/bin/pytest -q Tests/CommandLine/test_snapshots.py

sanitize: libraries
	LSAN_OPTIONS=suppressions=$(CURDIR)/Tests/leaks.supp $(SANITIZED_TESTS) --sanitize=address --scratch-path .build/address
	TSAN_OPTIONS=suppressions=$(CURDIR)/Tests/races.supp $(SANITIZED_TESTS) --sanitize=thread --scratch-path .build/thread

lint: libraries $(VENV)/ready
	@scripts/install-packages.sh lint
	swift format lint --strict --recursive --parallel $(SWIFT_SOURCES)
	swift build $(LINT_FLAGS)
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy $(PYTHON_SOURCES)
	shellcheck $(SHELL_SOURCES)
	$(VENV)/bin/check-jsonschema --quiet --builtin-schema github-workflows .github/workflows/*.yml

format: $(VENV)/ready
	swift format --in-place --recursive --parallel $(SWIFT_SOURCES)
	$(VENV)/bin/ruff format .

bench: build $(VENV)/ready
	@scripts/install-packages.sh bench
	$(VENV)/bin/python Benchmarks/run.py $(BINARY) .build/bench $(ONLY)

fuzz: libraries $(VENV)/ready
	@scripts/install-packages.sh samples
	PYTHON=$(VENV)/bin/python scripts/fuzz.sh $(ONLY)

samples: $(VENV)/ready
	@scripts/install-packages.sh samples
	PYTHONPATH=Benchmarks $(VENV)/bin/python Samples/build.py

docs: libraries
	swift run $(DEBUG_FLAGS) ipa-audit rules --format markdown --output docs/rules.md

install: build
	scripts/stage.sh $(BINARY) "$(DESTDIR)$(PREFIX)"

uninstall:
	scripts/stage.sh --remove "$(DESTDIR)$(PREFIX)"

dist: build $(VENV)/ready
	PYTHON=$(VENV)/bin/python scripts/dist.sh $(BINARY)

check-dist: dist
	[ "$$(uname -s)" != Linux ] || scripts/check-executable.sh $(BINARY)
	PYTHON=$(VENV)/bin/python scripts/check-wheel.sh dist/*.whl

clean:
	rm -rf .build dist

libraries:
	@scripts/install-packages.sh build

$(VENV)/ready: requirements-dev.txt
	@scripts/install-packages.sh python
	python3 -m venv $(VENV)
	$(VENV)/bin/pip install --quiet --disable-pip-version-check -r $<
	@touch $@
