// The secrets that damarena reads from its environment, and hides from child processes.

export const PASSWORD_VARIABLE = "DAMARENA_QUEUE_PASSWORD";
export const TOKEN_VARIABLE = "DAMARENA_TOKEN";

/**
 * Git sets these variables for its hooks. They must not be inherited, or every git command would
 * use the hook's repository.
 */
const REPOSITORY_VARIABLE =
  /^GIT_(DIR|COMMON_DIR|(IMPLICIT_)?WORK_TREE|(INDEX|GRAFT|SHALLOW)_FILE|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|QUARANTINE_PATH|NAMESPACE|(INTERNAL_SUPER_)?PREFIX|CONFIG|NO_REPLACE_OBJECTS|REPLACE_REF_BASE)$/i;

/**
 * Returns the environment, without secrets, for git, engines, builds and trainers. These may run
 * other people's code.
 */
export function childEnvironment(): NodeJS.ProcessEnv {
  const isKept = (name: string): boolean =>
    ![PASSWORD_VARIABLE, TOKEN_VARIABLE].includes(name.toUpperCase()) &&
    !REPOSITORY_VARIABLE.test(name);
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => isKept(name)));
}
