events.internal:
  present: state changes raise events
  absent: state changes raise no events
  counts: An emitter, hooks, signals, a job queue, an outbox or a notifier, or any way of sending events out.
  fix:
    default: raise an event when a record is created, changed or deleted
    java: publish an application event when a record is created, changed or deleted
events.mechanism:
  present: it tells others of changes
  absent: it sends no webhooks, streams no changes and publishes to no broker
  counts: >-
    Requests to a URL that a user registered, server-sent events or a WebSocket that it serves, or messages that it
    publishes. Receiving webhooks and consuming a queue don't count.
  fix: send a webhook on each change, or stream changes as server-sent events
events.signed-webhooks:
  present: its webhooks are signed
  absent: it sends no signed webhooks
  counts: The code that sends a webhook computes an HMAC or sets a signature header. Checking another service's signature doesn't count.
  fix: send webhooks with an HMAC-SHA256 signature of the body in a header
events.second-mechanism:
  present: it offers two ways to follow changes
  absent: it has no second way to follow changes
  counts: Two of webhooks, a stream and a broker. Server-sent events and WebSocket are both streams.
  fix: offer two of webhooks, a stream and a broker
events.contract:
  present: its events have a machine-readable contract
  absent: its events have no machine-readable contract
  counts: An AsyncAPI document, events in the CloudEvents format, or OpenAPI webhooks or callbacks.
  fix: describe the events in an AsyncAPI document, or under webhooks in OpenAPI
