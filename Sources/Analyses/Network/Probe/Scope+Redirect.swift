import Hosts

extension Scope {
    /// One `--connect-to` option. As in curl, it sends connections for one host and port to another host and port.
    package struct Redirect: Sendable {
        private static let fieldCount = 4

        // A nil host or port matches any value.
        private let host: Host?
        private let port: Int?
        // A nil host or port keeps the original value.
        let newHost: Host?
        let newPort: Int?

        /// Reads HOST:PORT:ADDRESS:PORT, with IPv6 addresses in brackets. Any field may be empty.
        package init?(_ text: String) {
            let fields = Self.fields(of: text)
            guard fields.count == Self.fieldCount else { return nil }
            guard Self.isPortOrEmpty(fields[1]), Self.isPortOrEmpty(fields[3]) else { return nil }

            host = fields[0].isEmpty ? nil : Host(fields[0])
            port = Int(fields[1])
            newHost = fields[2].isEmpty ? nil : Host(fields[2])
            newPort = Int(fields[3])
        }

        func matches(_ host: Host, port: Int) -> Bool {
            let hostMatches = self.host == nil || self.host == host
            let portMatches = self.port == nil || self.port == port
            return hostMatches && portMatches
        }

        /// Splits at each colon outside brackets, and drops the brackets.
        private static func fields(of text: String) -> [String] {
            var fields: [String] = []
            var field = ""
            var isInBrackets = false
            for scalar in text.unicodeScalars {
                switch scalar {
                case "[":
                    isInBrackets = true
                case "]":
                    isInBrackets = false
                case ":" where !isInBrackets:
                    fields.append(field)
                    field = ""
                default:
                    field.unicodeScalars.append(scalar)
                }
            }
            return fields + [field]
        }

        private static func isPortOrEmpty(_ field: String) -> Bool {
            field.isEmpty || UInt16(field) != nil
        }
    }
}
