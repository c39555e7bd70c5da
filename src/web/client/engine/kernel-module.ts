// The browser's counterpart of `rules/kernel-file.ts`. The bundler puts this module in its place,
// because a browser has no files to read.

let rulesModule: WebAssembly.Module | undefined;

export function rulesKernel(): WebAssembly.Module {
  if (rulesModule === undefined) throw new Error("the rules were used outside <WithRules>");
  return rulesModule;
}

export function adoptRulesKernel(module: WebAssembly.Module): void {
  rulesModule = module;
}

export function compileKernel(code: Uint8Array): WebAssembly.Module {
  return new WebAssembly.Module(Uint8Array.from(code));
}
