declare module "edmonds-blossom-fixed" {
  /** A matching of the greatest weight: for each vertex its mate, or -1. */
  export default function blossom(
    edges: readonly (readonly [from: number, to: number, weight: number])[],
    mostEdges: boolean,
  ): number[];
}
