// How a setting is written on a command line, and described in the help.

export interface Flag {
  readonly about: string;
  /** What its value is called in the help. A flag without one is a switch. */
  readonly value?: string;
  /** Whether the value may be left out. */
  readonly bare?: boolean;
  /** The values that a shell offers for it. */
  readonly choices?: readonly string[];
  /**
   * What giving it again means. By default the last value stands, so that a script can override a
   * setting. With `list` the command gets all the values, and with `commas` one text of them all.
   * With `keys` the `key=value` lists are merged.
   */
  readonly repeated?: "list" | "commas" | "keys" | "refused";
  /** Whether `-` for its file means standard output. For any other file `-` is refused. */
  readonly prints?: boolean;
}

/** `hang-timeout` for the setting `hangTimeout`. */
export function flagName(key: string): string {
  return key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}
