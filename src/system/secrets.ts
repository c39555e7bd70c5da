// The secrets that damarena takes from its environment, and keeps from the programs that it starts.

export const PASSWORD_VARIABLE = "DAMARENA_QUEUE_PASSWORD";
export const TOKEN_VARIABLE = "DAMARENA_TOKEN";

/**
 * Git sets these variables for its hooks. If inherited, they would make every git command use that
 * repository.
 */
const REPOSITORY_VARIABLE =
  /^GIT_(DIR|COMMON_DIR|(IMPLICIT_)?WORK_TREE|(INDEX|GRAFT|SHALLOW)_FILE|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|QUARANTINE_PATH|NAMESPACE|(INTERNAL_SUPER_)?PREFIX|CONFIG|NO_REPLACE_OBJECTS|REPLACE_REF_BASE)$/i;

/** The environment for git, and for engines, builds and trainers, which may be other people's code. */
export function childEnvironment(): NodeJS.ProcessEnv {
  const isKept = (name: string): boolean =>
    ![PASSWORD_VARIABLE, TOKEN_VARIABLE].includes(name.toUpperCase()) &&
    !REPOSITORY_VARIABLE.test(name);
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => isKept(name)));
}
