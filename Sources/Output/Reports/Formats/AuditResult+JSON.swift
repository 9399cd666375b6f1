import Bundles
import Gate
import Plist
import RuleEngine
import Support

/// docs/report.schema.json describes this format. Baselines are read from it, so fields are only ever added.
extension AuditResult: JSONRepresentable {
    package var json: JSON {
        let head = JSON([
            "path": JSON.verbatim(inspection.path),
            "verdict": verdict.name,
            "report": engagement.facts.isEmpty ? nil : engagement,
            "errors": inspection.errors.map(json),
            "bundles": inspection.bundles.map(json),
        ])
        let tail = JSON([
            "findings": findings, "waived": waived, "fixed": fixed.map(json),
            "notRetested": notRetested.isEmpty ? nil : notRetested.map(json),
            "changes": comparedWith == nil ? nil : changes, "checklist": checklist,
        ])
        return head.appending(assessment.fields).appending(tail.members ?? [])
    }

    private func json(of error: InputError) -> JSON {
        JSON(["message": error.cause, "file": error.file ?? inspection.path, "line": error.line])
    }

    private func json(of bundle: AppBundle) -> JSON {
        let identity = JSON([
            "path": bundle.path,
            "kind": bundle.kind.rawValue,
            "identifier": bundle.identifier.orNull,
            "name": bundle.name.orNull,
            "version": bundle.version.orNull,
            "build": bundle.build.orNull,
            "platform": bundle.target.platform.rawValue,
            "minimumOS": (bundle.target.minimumOS?.description).orNull,
            "sdk": (bundle.target.sdk?.description).orNull,
            "policyUnknown": bundle.origin == .bareExecutable ? true : nil,
        ])
        let undecided = assessment.undecided(in: bundle)
        let doubts = JSON(["undecided": undecided.isEmpty ? nil : undecided])
        return identity.appending(assessment.fields(of: bundle) + (doubts.members ?? []))
    }

    /// The finding as stored in the baseline, without the fields that compared it with an even earlier baseline.
    private func json(of fixed: StoredFinding) -> JSON {
        let members = fixed.json.members ?? []
        return .object(members.filter { member in member.key != "status" && member.key != "narrowing" })
    }
}

extension JudgedFinding: JSONRepresentable {
    package var json: JSON {
        JSON([
            "rule": rule.id,
            "severity": severity.rawValue,
            "confidence": confidence.rawValue,
            "bundle": bundle,
            "bundlePath": finding.bundlePath,
            "subject": subject.orNull,
            "component": component.orNull,
            "title": isManual ? JSON.verbatim(rule.title) : nil,
            "description": isManual ? JSON.verbatim(rule.guidance.summary) : nil,
            "message": isManual ? JSON.verbatim(message) : message.json,
            "fingerprint": fingerprint,
            "status": status?.rawValue,
            "narrowing": isNarrowing ? true : nil,
            "failsGate": failsGate,
            "location": location,
            "related": finding.related.isEmpty ? nil : finding.related,
            "source": source,
            "evidence": evidence.map(json),
            "verify": JSON.verbatim(rule.guidance.verify.withoutCodeMarks),
            "fix": isManual ? JSON.verbatim(fix) : fix.withoutCodeMarks.json,
            "example": rule.guidance.example.map(JSON.verbatim),
            "link": rule.guidance.link.map(JSON.verbatim),
            "appReview": finding.needsReview,
            "waiver": waiver,
        ])
    }

    private func json(of item: Evidence) -> JSON {
        let json = JSON(["text": item.text, "file": item.origin, "source": item.location.flatMap(finding.source)])
        return json.appending(item.location?.fieldsWithinFile ?? [])
    }
}

extension ChecklistRow: JSONRepresentable {
    private static let maxLeads = 200

    package var json: JSON {
        JSON([
            "test": test.id,
            "title": JSON.verbatim(test.title),
            "category": test.category,
            "profiles": test.profiles,
            "status": status.rawValue,
            "rules": rules,
            "fingerprints": findings.map(\.fingerprint),
            "note": note,
            "leads": hints.isEmpty ? nil : Array(hints.prefix(Self.maxLeads)),
            "leadIds": isFailedByFinding || (status == .pass && answer == nil) ? nil : leadIDs.map(JSON.verbatim),
            "answer": answer,
            "reopened": isReopened ? true : nil,
        ])
    }
}

extension TestAnswer: JSONRepresentable {
    package var json: JSON { JSON(["status": status.rawValue, "note": JSON.verbatim(note)]) }
}

extension TesterRecord.Engagement: JSONRepresentable {
    package var json: JSON {
        JSON(["client": client.map(JSON.verbatim), "tester": tester.map(JSON.verbatim), "date": date?.description])
    }
}

extension Hint: JSONRepresentable {
    package var json: JSON {
        let json = JSON(["text": lead, "name": name, "component": component, "file": location?.file])
        return json.appending(location?.fieldsWithinFile ?? [])
    }
}

extension Location: JSONRepresentable {
    package var json: JSON {
        JSON(["file": file, "line": lineNumber, "keyPath": shownKeyPath]).appending(fieldsWithinFile)
    }

    fileprivate var fieldsWithinFile: [JSON.Member] {
        switch self {
        case .file, .key, .line:
            []
        case .offset(let offset, _):
            [JSON.Member(key: "offset", value: offset.json)]
        case .function(let name, let address, _):
            [
                JSON.Member(key: "function", value: name.orNull),
                JSON.Member(key: "address", value: address.hexadecimalLiteral.json),
            ]
        }
    }
}

extension Waiver: JSONRepresentable {
    package var json: JSON {
        JSON(["kind": kind.rawValue, "reason": JSON.verbatim(reason), "expires": (expires?.description).orNull])
    }
}

extension JSON {
    /// This object with further members.
    fileprivate func appending(_ further: [Member]) -> JSON {
        .object((members ?? []) + further)
    }
}
