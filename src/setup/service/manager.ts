export interface ServiceDefinition {
  command: string[]
  variables: Record<string, string>
}

/** An operating system's way to keep a user's program running. Another system needs only one more of these. */
export interface ServiceManager {
  name: string
  /** Where the definition goes. */
  file: string
  /** Where `brew services` puts its own. */
  homebrewFile: string
  render(definition: ServiceDefinition): string
  /** A command that succeeds if the manager can be used from here. */
  ping: string[]
  /** Takes in the file as it now is, starts the service afresh, and has it start at login. */
  load(): Promise<unknown>
  /** Stops it, and no longer starts it. It may not be loaded. */
  unload(): Promise<unknown>
  restart(): Promise<unknown>
  isRunning(): Promise<boolean>
}
