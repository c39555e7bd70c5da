// The kinds of engine. To add a protocol, list it here and in `ExternalDefinition.protocol`.

import { InputError, quoted } from "../system/errors.js";
import { builtinKind } from "./builtin/builtin-kind.js";
import { dxpKind } from "./external/dxp/dxp-kind.js";
import type { ExternalKind } from "./external/external-kind.js";
import { hubKind } from "./external/hub/hub-kind.js";
import { moduleKind } from "./external/module/module-kind.js";
import type { EngineKind } from "./kind.js";
import { isBuiltin, type Player } from "./player.js";

export const EXTERNAL_KINDS: readonly ExternalKind[] = [hubKind, dxpKind, moduleKind];

export const KINDS: readonly EngineKind[] = [builtinKind, ...EXTERNAL_KINDS];

function find<Kind extends EngineKind>(kinds: readonly Kind[], protocol: string): Kind {
  const kind = kinds.find((each) => each.protocol === protocol);
  if (kind !== undefined) return kind;
  throw new InputError(`the protocol ${quoted(protocol)} needs a newer damarena`);
}

export function kindOf({ protocol }: { readonly protocol: string }): EngineKind {
  return find(KINDS, protocol);
}

export function externalKindOf({ protocol }: { readonly protocol: string }): ExternalKind {
  return find(EXTERNAL_KINDS, protocol);
}

export function keepsBoard({ definition }: Player): boolean {
  return !isBuiltin(definition) && externalKindOf(definition).keepsBoard === true;
}

export function anyPonders(players: readonly Player[]): boolean {
  return players.some(({ definition }) => kindOf(definition).ponders?.(definition) === true);
}
