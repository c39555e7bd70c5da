import { placeholdersIn } from "../external/definition.js";
import { DEFAULT_START_OPTIONS } from "../external/external-engine.js";
import { withEngineProcess } from "../external/start.js";
import { isBuiltin, type Player } from "../player.js";

/** Whether an external engine has an option of this name. The engine may be started to find out. */
export async function hasOption(
  { name, definition }: Player,
  option: string,
  signal?: AbortSignal,
): Promise<boolean> {
  if (isBuiltin(definition)) return false;
  const placed = placeholdersIn(definition);
  if (placed.has(option) || Object.hasOwn(definition.options, option)) return true;
  // The run's variant is not known yet, so the handshake gets only what the engine needs to start.
  const options = Object.entries(definition.options).filter(([key]) => placed.has(key));
  return withEngineProcess(
    name,
    {
      ...definition,
      options: Object.fromEntries(options),
      variants: [DEFAULT_START_OPTIONS.variant],
    },
    { ...DEFAULT_START_OPTIONS, signal },
    ({ declared = [] }) => declared.some((each) => each.name === option),
  );
}
