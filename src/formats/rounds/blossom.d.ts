declare module "edmonds-blossom-fixed" {
  /** Finds a maximum-weight matching. Returns the partner of each vertex, or -1 if it has none. */
  export default function blossom(
    edges: readonly (readonly [from: number, to: number, weight: number])[],
    mostEdges: boolean,
  ): number[];
}
