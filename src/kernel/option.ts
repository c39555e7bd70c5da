// An option is declared beside the code that reads it, except for those in `search/parameters.ts`.
// The TypeScript code asks the kernel for its options, so a saved copy of an older kernel keeps its
// own list.

export class Option {
  constructor(
    public value: i32,
    public readonly index: i32,
    public readonly declaration: string,
  ) {}

  @inline get on(): bool {
    return this.value !== 0;
  }
}

export const options: Option[] = [];

function register(name: string, value: i32, fields: string, about: string): Option {
  const option = new Option(
    value,
    options.length,
    `{"name":"${name}",${fields},"about":"${about}"}`,
  );
  options.push(option);
  return option;
}

export function integer(name: string, value: i32, min: i32, max: i32, about: string): Option {
  const fields = `"type":"integer","default":${value},"min":${min},"max":${max}`;
  return register(name, value, fields, about);
}

export function toggle(name: string, value: bool, about: string): Option {
  return register(name, i32(value), `"type":"boolean","default":${value}`, about);
}

/** Declares an option whose value is an index into `choices`. The first choice is the default. */
export function choice(name: string, choices: string[], about: string): Option {
  const fields = `"type":"choice","default":"${choices[0]}","choices":["${choices.join('","')}"]`;
  return register(name, 0, fields, about);
}
