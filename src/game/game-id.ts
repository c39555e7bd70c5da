// A game's id is RUN/PAIRING/NUMBER. Pairings and games are numbered from 0.

export interface GamePlace {
  readonly pairing: number;
  readonly number: number;
}

export function makeGameId(game: GamePlace & { readonly run: number }): string {
  return `${game.run}/${game.pairing}/${game.number}`;
}

/** The run may be given by its number or its name, and a name may contain slashes. */
export function parseGameId(text: string): (GamePlace & { readonly run: string }) | undefined {
  const [, run, pairing, number] = /^(.+)\/(\d+)\/(\d+)$/.exec(text) ?? [];
  return run === undefined ? undefined : { run, pairing: Number(pairing), number: Number(number) };
}
