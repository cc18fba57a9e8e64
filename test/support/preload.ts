import { setDefaultTimeout } from "bun:test"

// Tests wait on states, so a generous deadline costs nothing until one fails.
setDefaultTimeout(120_000)
