"""Builds apps around the real executable of a sample."""

import io
import plistlib
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
APP = "Payload/Shop.app"
EXECUTABLE = zipfile.ZipFile(ROOT / "Samples/Clean.ipa").read("Payload/Notes.app/Notes").replace(b"https:", b"notes:")
OPT_OUT = {"NSAllowsArbitraryLoads": True}
HTTP = {"NSExceptionAllowsInsecureHTTPLoads": True}
LOWERED = {"NSExceptionMinimumTLSVersion": "TLSv1.0", "NSExceptionRequiresForwardSecrecy": False}


def exceptions(entries):
    return {"NSExceptionDomains": entries}


def info(ats=None):
    keys = {"CFBundleIdentifier": "com.example.shop", "CFBundleExecutable": "Shop", "MinimumOSVersion": "17.0"}
    return plistlib.dumps(keys | ({"NSAppTransportSecurity": ats} if ats else {}), sort_keys=False)


def app(ats=None, files=None, stored=False):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_STORED if stored else zipfile.ZIP_DEFLATED) as archive:
        for name, content in ({"Info.plist": info(ats), "Shop": EXECUTABLE} | (files or {})).items():
            archive.writestr(f"{APP}/{name}", content)
    return buffer.getvalue()


def labels(findings):
    return sorted(" ".join(filter(None, [finding["rule"], finding["subject"]])) for finding in findings)
