"""What a check has to say."""

from enum import StrEnum

from rules.record import Record


class Verdict(StrEnum):
    OK = "ok"
    FAILED = "FAIL"
    SKIPPED = "skip"


class Finding(Record, frozen=True):
    verdict: Verdict
    subject: str
    detail: str
    fix: str = ""


def ok(subject: str, detail: str) -> Finding:
    return Finding(Verdict.OK, subject, detail)


def failed(subject: str, detail: str, fix: str) -> Finding:
    return Finding(Verdict.FAILED, subject, detail, fix)


def skipped(subject: str, why: str) -> Finding:
    return Finding(Verdict.SKIPPED, subject, why)


def needs_settings(subject: str) -> Finding:
    return skipped(subject, "Not checked until the settings are mended")
