// The secrets that damarena takes from its environment, and keeps from the programs that it starts.

export const PASSWORD_VARIABLE = "DAMARENA_QUEUE_PASSWORD";
export const TOKEN_VARIABLE = "DAMARENA_TOKEN";

/** For engines, builds and trainers, which may be other people's code. */
export function environmentWithoutSecrets(): NodeJS.ProcessEnv {
  return { ...process.env, [PASSWORD_VARIABLE]: undefined, [TOKEN_VARIABLE]: undefined };
}
