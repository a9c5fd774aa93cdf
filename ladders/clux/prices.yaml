# US dollars per million input tokens, at the lowest tier and without caching: a tool's output is a model's input.
date: "2026-10-15"
source: "@pydantic/genai-prices 0.1.13"
default: gpt-5
models:
  gpt-4o: 2.5
  gpt-4.1: 2
  gpt-5: 1.25
  gpt-5-mini: 0.25
  gpt-5.5: 5
  gpt-6-sol: 2
  claude-haiku-4-5: 1
  claude-sonnet-4-6: 3
  claude-sonnet-5-5: 2
  claude-opus-5-5: 4
  gemini-2.5-pro: 1.25
  gemini-3.8-flash: 1.5
