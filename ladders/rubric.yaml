# A change of the major version makes reports incomparable.
version: 1.0.0
ladders:
  - automation
  - stability
  - events
  - credentials
  - portability
  - ergonomics
  - embeddability
  - extensibility
  - observability
  - changeability
