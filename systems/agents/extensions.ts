export interface AgentExtensions {
  readonly tasks?: Readonly<Record<string, unknown>>;
}
