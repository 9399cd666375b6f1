"""Measures ipa-audit against peers in one run, and prints each figure beside its bar.

usage: run.py BINARY FOLDER [scan|package|code|fleet|probe|scaling|limits|costs...]
"""

import itertools
import json
import shlex
import statistics
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import costly
import executables
import inputs
import servers

Command = Sequence[object]

BINARY, FOLDER = str(Path(sys.argv[1]).resolve()), Path(sys.argv[2]).resolve()
misses: list[str] = []


def seconds(command: Command, runs: int) -> list[float]:
    results = FOLDER / "times.json"
    options = ["--shell=none", "--ignore-failure", f"--runs={runs}", f"--export-json={results}"]
    subprocess.run(["hyperfine", *options, shlex.join(map(str, command))], check=True, capture_output=True)
    return list(json.loads(results.read_text())["results"][0]["times"])


def medians(*commands: Command, rounds: int = 5, runs: int = 1) -> list[float]:
    """The commands take turns, so that a slow spell of the machine falls on all of them."""
    turns = [[seconds(command, runs) for command in commands] for _ in range(rounds)]
    return [statistics.median(itertools.chain(*times)) for times in zip(*turns, strict=True)]


def measured(*arguments: object) -> tuple[subprocess.CompletedProcess[str], float, float]:
    """One run under caps on address space and time: its outcome, its seconds and its peak memory in MB."""
    caps = ["timeout", "60", "prlimit", f"--as={1 << 30}", "time", "--format=%e %M"]
    done = subprocess.run([*caps, BINARY, *map(str, arguments)], capture_output=True, text=True)
    elapsed, kilobytes = done.stderr.split()[-2:]
    return done, float(elapsed), int(kilobytes) * 1024 / 1e6


def show(name: str, value: float, detail: str = "", most: float | None = None, least: float | None = None) -> None:
    bar = f"at most {most:g}" if most else f"at least {least:g}" if least else ""
    is_miss = (most is not None and value > most) or (least is not None and value < least)
    print(f"{name:<48} {value:>8.{0 if value >= 100 else 2}f}  {bar:<13} {'MISSED ' * is_miss}{detail}", flush=True)
    if is_miss:
        misses.append(name)


def ratio(name: str, ours: float, theirs: float, most: float | None = None, least: float | None = None) -> None:
    show(name, ours / theirs, f"{ours * 1000:.1f} ms / {theirs * 1000:.1f} ms", most, least)


def require(condition: bool, expectation: str) -> None:
    if not condition:
        sys.exit(f"The benchmark expected {expectation}.")


def scan() -> None:
    app = inputs.write(FOLDER / "large.ipa", inputs.large_app())
    done, _, memory = measured(app, "--format=json")
    found = {finding["subject"] for finding in json.loads(done.stdout)["inputs"][0]["findings"]}
    require(found >= set(inputs.PLANTED), "all four planted hosts")
    plist = ["unzip", "-p", app, f"{inputs.APP}/Info.plist"]
    quick, peer = medians([BINARY, app, "--config-only"], plist, rounds=10, runs=20)
    ratio("--config-only / unzip -p of the plist", quick, peer, 2.5)
    show("--config-only, MB", measured(app, "--config-only")[2], most=50)
    pipeline = ["sh", "-c", 'unzip -p "$0" | LC_ALL=C grep -aoE "http://[a-z0-9.-]+"', app]
    full, tested, piped = medians([BINARY, app], ["unzip", "-tq", app], pipeline)
    ratio("full scan / unzip -tq", full, tested, 0.17)
    ratio("full scan / unzip -p | grep", full, piped)
    show("full scan, MB", memory, most=200)


def package() -> None:
    app = inputs.write(FOLDER / "large.ipa", inputs.large_app())
    app = inputs.write(FOLDER / "signed.ipa", inputs.signed_and_altered(app))
    done, _, memory = measured(app, "--checks=all", "--format=json")
    findings = json.loads(done.stdout)["inputs"][0]["findings"]
    changes = [exhibit["text"] for each in findings if "modified" in each["rule"] for exhibit in each["evidence"]]
    require(changes == [f"changed: {inputs.ALTERED}"], "the one altered image")
    everything, tested = medians([BINARY, app, "--checks=all"], ["unzip", "-tq", app])
    ratio("--checks all / unzip -tq", everything, tested, 0.35)
    show("--checks all, MB", memory, most=200)


def code() -> None:
    """Real binaries whose code differs in size. The time for a megabyte of code must not grow with the binary."""
    costs = []
    for library in executables.LIBRARIES:
        app = inputs.write(FOLDER / f"code/{library.name}.ipa", library.as_app())
        done, _, memory = measured(app, "--checks=all", "--format=json")
        require(not json.loads(done.stdout)["inputs"][0]["errors"], f"a complete audit of {library.name}")
        ours, tested = medians([BINARY, app, "--checks=all"], ["unzip", "-tq", app])
        megabytes = executables.code_size(app) / 1e6
        costs.append(ours / megabytes)
        ratio(f"{library.name}: --checks all / unzip -tq", ours, tested)
        show(
            f"{library.name}: ms for a MB of code",
            costs[-1] * 1000,
            f"{megabytes:.0f} MB of code, peak {memory:.0f} MB",
        )
    show("time for a MB of code, largest / smallest binary", costs[-1] / costs[0], most=1.5)


def fleet() -> None:
    folder = FOLDER / "fleet"
    for number in range(1000):
        inputs.write(
            folder / f"{number:04}.ipa", inputs.with_domains(f"h{n}.app{number}.com" for n in range(number % 5))
        )
    done, _, memory = measured(folder, "--format=jsonl")
    require(len(done.stdout.splitlines()) == 1000 and done.returncode == 1, "1,000 audited apps")
    loop = 'for app in "$0"/*.ipa; do unzip -p "$app" "$1" > "$2"; plutil -convert xml1 -o - "$2"; done'
    peer = ["sh", "-c", loop, folder, f"{inputs.APP}/Info.plist", FOLDER / "one.plist"]
    ours, theirs = medians([BINARY, folder, "--format=jsonl"], peer, rounds=3)
    show("1,000 small apps, apps a second", 1000 / ours, f"{memory:.0f} MB", least=200)
    ratio("loop of unzip -p and plutil / ours", theirs, ours, least=50)


def probe() -> None:
    hosts = [f"h{number}.{servers.DOMAIN}" for number in range(50)]
    entries = {host: {"NSExceptionMinimumTLSVersion": "TLSv1.0"} for host in hosts}
    app = inputs.write(FOLDER / "probe.ipa", inputs.bundle({"NSExceptionDomains": entries}))
    servers.issue(FOLDER)
    with servers.serve(servers.tls(FOLDER, lowest="TLSv1", ciphers="ALL")) as server:
        trust = ["--ca-file", FOLDER / "ca.pem", f"--connect-to=::127.0.0.1:{server.port}"]
        arguments = ["probe", app, "--allow", servers.DOMAIN, *trust, "--format=json"]
        require(measured(*arguments)[0].stdout.count('"status": "probed"') == 50, "50 probed hosts")
        (FOLDER / "targets.txt").write_text(f"127.0.0.1:{server.port}\n" * 50)
        ours, theirs = medians([BINARY, *arguments], ["sslscan", f"--targets={FOLDER / 'targets.txt'}"], rounds=1)
        ratio("probe of 50 hosts / sslscan", ours, theirs, 0.2)


def scaling() -> None:
    counts = {"members": 20_000, "domains": 1000, "endpoints": 5000, "nested URLs": 20_000}
    scans = [(kind, count, "scan") for kind, count in counts.items()]
    for kind, count, command in [*scans, ("domains", 1000, "suggest"), ("domains", 1000, "--baseline")]:
        apps = [inputs.write(FOLDER / f"{kind}-{size}.ipa", inputs.grown(kind, size)) for size in (count, 10 * count)]
        small, large = medians(*([BINARY, command, *[app] * (2 if command == "--baseline" else 1)] for app in apps))
        ratio(f"{command}: {10 * count:,} / {count:,} {kind}", large, small, 15)

    few, many = (
        inputs.write(FOLDER / f"calls-{count}.ipa", executables.with_functions(count)) for count in (4000, 40_000)
    )
    (report,) = json.loads(measured(many, "--format=json")[0].stdout)["inputs"]
    faults = [finding for finding in report["findings"] if finding["rule"] == "tls-lowered-in-code"]
    require(len(faults) == 40_000 // executables.FAULT_INTERVAL, "every lowered version")
    small, large = medians([BINARY, few], [BINARY, many])
    ratio("scan: 40,000 / 4,000 functions with calls", large, small, 15)


def limits() -> None:
    for name, app in inputs.past_the_limits(FOLDER / "limits").items():
        done, elapsed, memory = measured(app)
        require(done.returncode == 3 and "limit" in done.stderr, f"exit 3 naming the limit on {name}")
        show(f"past the limit on {name}, s", elapsed, most=2)
        show(f"past the limit on {name}, MB", memory, most=200)


def costs() -> None:
    for build in costly.APPS:
        name = build.__name__.replace("_", " ")
        done, elapsed, memory = measured(inputs.write(FOLDER / f"costs/{name}.ipa", build()), "--format=html")
        is_refused = done.returncode == 3
        require("</html>" in done.stdout and (not is_refused or "limit" in done.stderr), f"a whole report on {name}")
        show(f"{name}, s", elapsed, f"{memory:.0f} MB, {'past a limit' if is_refused else 'audited'}", most=5)

    builds = costly.fleet(FOLDER / "costs/builds", lambda _: "Shop")
    apps = costly.fleet(FOLDER / "costs/apps", lambda number: f"App{number}")
    baseline = FOLDER / "costs/baseline.jsonl"
    baseline.write_text(measured(builds, "--format=jsonl")[0].stdout)
    for name, folder, option in (
        ("6,000 builds, with a baseline / without", builds, f"--baseline={baseline}"),
        ("6,000 apps, with a waiver each / without", apps, f"--config={apps.with_suffix('.json')}"),
    ):
        plain = [BINARY, folder, "--format=jsonl"]
        require(measured(*plain[1:], option)[0].returncode == 0, f"a pass for {name}")
        with_option, without = medians([*plain, option], plain, rounds=3)
        ratio(name, with_option, without, 2.5)


if __name__ == "__main__":
    FOLDER.mkdir(parents=True, exist_ok=True)
    for part in (scan, package, code, fleet, probe, scaling, limits, costs):
        if part.__name__ in sys.argv[3:] or len(sys.argv) == 3:
            part()
    sys.exit(f"Missed: {'; '.join(misses)}" if misses else 0)
