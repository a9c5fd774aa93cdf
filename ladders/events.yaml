id: events
question: Can others react to state changes without polling?
notApplicable: no service and no long-running command
climbs:
  - surface: service
    rungs:
      - asks: State changes raise events inside the product.
        needs: events.internal
      - asks: It sends webhooks, streams changes or publishes to a broker.
        needs: events.mechanism
      - asks: Its webhooks are signed, or it offers two of those mechanisms.
        needs: { any: [events.signed-webhooks, events.second-mechanism] }
      - asks: The events have a machine-readable contract.
        needs: events.contract
  - surface: cli
    trait: longRunning
    rungs:
      - asks: The long-running mode reports what happens as it happens.
        needs: cli.reports-events
      - asks: It can report as a machine-readable stream.
        needs: cli.event-stream
      - asks: Users can have a command or URL called on an event.
        needs: cli.event-hook
      - asks: The event format has a machine-readable schema.
        needs: cli.event-schema
