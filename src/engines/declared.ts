import { compileKernel } from "../rules/kernel-file.js";
import { optionsOfKernel } from "./builtin.js";
import { withGreeted } from "./external/start.js";
import type { Venue } from "./external/venue.js";
import type { OptionDeclaration } from "./options.js";
import type { ResolvedEngine } from "./resolve.js";

/** The options that an engine has. Another program is started to ask it. */
export async function declaredOptions(
  { player, assets }: ResolvedEngine,
  venue: Venue,
): Promise<readonly OptionDeclaration[]> {
  const { name, definition } = player;
  if (definition.protocol !== "builtin")
    return withGreeted(name, definition, venue, ({ declared = [] }) => declared);
  return optionsOfKernel(compileKernel(assets.get(definition.kernel) ?? new Uint8Array()));
}
