// How a setting is written on a command line, and described in the help.

export interface Flag {
  readonly about: string;
  /** The name of the flag's value in the help. If absent, the flag takes no value. */
  readonly value?: string;
  /** Whether the flag may also be given without a value. */
  readonly bare?: boolean;
  /** The values that shell completion offers for this flag. */
  readonly choices?: readonly string[];
  /**
   * What happens if the flag is repeated. By default the last value is used, so that a script can
   * override a setting. `list` collects the values in an array, `commas` joins them with commas,
   * and `keys` merges their `key=value` lists.
   */
  readonly repeated?: "list" | "commas" | "keys" | "refused";
  /** Whether the flag accepts `-` to mean standard output. Other file flags reject `-`. */
  readonly prints?: boolean;
}

/** Converts a setting's key to its flag name, such as `hangTimeout` to `hang-timeout`. */
export function flagName(key: string): string {
  return key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}
