// The types that the JavaScript modules share.

export type Nodes = ReturnType<typeof import("./patch/_nodes.js").default>;
export type ReplacedText = ReturnType<typeof import("./instances/_replaced_text.js").default>;
export type Instances = ReturnType<typeof import("./instances/_instances.js").default>;
export type Text = ReturnType<typeof import("./forms/_text.js").default>;
export type Controls = ReturnType<typeof import("./forms/_controls.js").default>;
export type Dispatch = (id: number, part: number, payload?: unknown) => void;

export interface Part {
  kind: number;
  name: string;
}

/** One rendering of a view, or the root of a mount. The lists are indexed by part. */
export interface Instance {
  id: number;
  parts: Part[];
  /** The element of each part. For a hole between tags, its text node, which follows its views. */
  nodes: any[];
  /** For a hole between tags, its element, unless it is one of `roots`. */
  parents: (Node | undefined)[];
  /** All that the template put in that element, unless that is the hole alone. */
  siblings?: (Node[] | undefined)[];
  /** Its own nodes at the top, without the views in any holes among them. */
  roots: Node[];
  /** What `roots` were put in. */
  container: Node;
  /** The views in each hole. */
  members?: (Members | undefined)[];
  /** The instance and the part that it stands in, and its neighbours there. */
  owner?: Instance;
  into: number;
  previous?: Instance;
  next?: Instance;
}

export interface Members {
  first?: Instance;
  last?: Instance;
}
