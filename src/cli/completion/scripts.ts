// The completion script for each shell. It passes the typed words to `damarena __complete`, which
// prints `WORD<tab>DESCRIPTION` for each candidate. If there are none, the shell offers files.
//
// Users keep copies of these scripts, so `__complete` and its output must not change. The scripts
// of yargs are not used: its fish script offers no files, and its bash script splits
// `classic:depth=4` into five operands.

export const COMPLETE = "__complete";

export const SHELLS = ["bash", "zsh", "fish"] as const;

// Bash also splits words at "=" and ":", and a completion replaces only the last part.
const BASH = `_damarena() {
  local line=\${COMP_LINE:0:COMP_POINT} words word about
  read -ra words <<<"$line"
  [[ $line == *[[:space:]] ]] && words+=("")
  local last=\${words[\${#words[@]} - 1]}
  COMPREPLY=()
  while IFS=$'\\t' read -r word about; do
    printf -v word %q "\${word#"\${last%"$2"}"}"
    COMPREPLY+=("$word")
  done < <(damarena ${COMPLETE} "\${words[@]:1}" 2>/dev/null)
}
complete -o default -F _damarena damarena`;

const ZSH = `#compdef damarena
_damarena() {
  local line
  local -a candidates
  for line in \${(f)"$(damarena ${COMPLETE} "\${(@Q)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)"}; do
    candidates+=("\${\${\${line//:/\\\\:}%$'\\t'}/$'\\t'/:}")
  done
  _describe damarena candidates || { compset -P '--*='; _files }
}
if [[ $funcstack[1] == _damarena ]]; then _damarena; else compdef _damarena damarena; fi`;

const FISH = `function __damarena_complete
    set -l word (commandline --cut-at-cursor --current-token)
    set -l before (commandline --cut-at-cursor --current-process --tokenize)
    set -e before[1]
    damarena ${COMPLETE} $before "$word" 2>/dev/null | string match --entire ''
    and return
    set -l parts (string match --regex -- '^(--[^=]+=|)(.*)' "$word")
    string join \\n -- "$parts[2]"(__fish_complete_path "$parts[3]")
end
complete --command damarena --no-files --arguments '(__damarena_complete)'`;

export const SCRIPTS: Readonly<Record<(typeof SHELLS)[number], string>> = {
  bash: BASH,
  zsh: ZSH,
  fish: FISH,
};
