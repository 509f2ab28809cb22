// The messages of session/protocol.go, and the types that the page's modules share.

type Vec = number[];
type RGBA = number[];
type Path = string[];

/** A scene's value. Every scalar is the text that it was written as. */
type Value = string | null | Value[] | Mapping;
interface Mapping { [key: string]: Value }
interface Edit { path: Path; value: Value }

/** Files by name, in base64. */
type Files = Record<string, string>;

/** Everything the page needs from wherever the engine runs. */
interface Transport {
  /** Connects, and keeps reconnecting. Each new connection is a new session. */
  start(listener: TransportListener): void;
  /** Returns false if there is no connection. */
  send(message: string): boolean;
  /** Abandons the session, whatever it is doing, and starts another. */
  restart(): void;
}
interface TransportListener {
  message(message: ArrayBuffer): void;
  /** The session has ended. If it died of its work, the same work must not simply be given to the next. */
  lost(reason: string, died: boolean): void;
  /** Some part of the engine has been downloaded, from 0 to 1. */
  progress(part: number): void;
}

interface Card { name: string; title: string; description: string; dimensions: number; text: string }
interface Group { title: string; summary: string; scenes: Card[] }
interface Catalog { groups: Group[]; starters: Card[]; schema: Schema; maxText: number; maxBytes: number; engine?: EngineFile }
/** A marker is in base64. */
interface OperandFilter { marker: string; delta: boolean; list: boolean }
interface EngineFile { url: string; bytes: number; filters: OperandFilter[] }
/** What every view is given. */
interface Studio { engine: import('./js/engine.js').Engine; catalog: Catalog }

interface Reply<Body = any> { type: string; serial?: number; error?: string; body: Body; bytes: Uint8Array<ArrayBuffer> }
interface FileState { id: string; name: string; path: string; writable: boolean; text: string; version: string; problem: string; warnings: string[] | null }
interface Hello { file: FileState | null; start: string }
interface Bundle { name: string; text: string; files: Files | null; snapshot?: string; warnings?: string[] | null }
interface Asset { given: string; name: string; kind: string; wanted: boolean; fit: { scale: string; offset: string[] } | null }
interface Status { steps: number; hash: string; touched: boolean }

/** A document as the browser keeps it. Releases have stored these, so fields are only ever added. */
interface Draft {
  id: string; revision: string; updated: number; name: string; title: string; text: string; snapshot: string;
  /** The route that it began from, such as scene/fire; or file, opened or link. */
  origin: string;
  /** The id of its file, if it has one. */
  file: string;
  base: { text: string; version: string };
  past: string[]; future: string[];
  /** Whether it holds anything that is nowhere else, and so belongs in the gallery. */
  listed: boolean;
}

interface Fault { line: number; column: number; key: string; problem: string }
interface Point { path: Path; at: Vec }
interface Part { list: string; index: number; shape: string; radius: number; rotate: number; hollow: boolean; points: Point[] }
interface Running { title: string; description: string; dimensions: number; materials: string[]; parts: Part[]; orbit: number; bloom: number; steps: number }
interface Outcome { text: string; values: Value; faults: Fault[]; warnings?: string[]; running: Running | null }

interface Framing { width: number; height: number; center: Vec; scale: number; distance: number; yaw: number; pitch: number; up: number }
interface Style { form: number; additive: boolean; marked: boolean; softness: number; shadow: number; outline: RGBA; texture: number; texels?: string; picture?: Texture }
interface Texture { width: number; height: number; texels: string }
interface Run { end: number; style: number; glass: boolean }
interface Figure { paths?: number[][]; tiles?: number[][]; center?: Vec; radius?: number; normal?: Vec; filled: boolean; fill: RGBA; line: RGBA; weight: number }
interface Solid { kind: string; center: Vec; half: Vec; axes: Vec[]; radius: number; radii?: number[]; color: RGBA; hollow: boolean; glass: boolean; grid: boolean; mesh?: number }
interface Scenery { background: RGBA[]; bounds: Vec[] | null; panel: RGBA; wall: RGBA; walls: boolean[]; figures: Figure[]; bodies: Solid[]; meshes?: string[] }
interface Measures { kinetic: number; potential: number; stepTime: number; speeds: number[]; maxwell: number[]; topSpeed: number }
interface Followed { id: number; material: string; position: Vec; velocity: Vec; radius: number; mass: number }
interface Frame {
  vertices: number; triangles: number; runs?: Run[];
  discs: number; radius: number; turned: boolean; swatches: number; sprites: number; strokes: number; front: number; drops: number[]; glows: boolean;
  styles?: Style[]; scenery?: Scenery; fresh: boolean; run: number; home?: Framing;
  steps: number; time: number; particles: number; measures?: Measures; followed: Followed | null;
  timeline: { now: number; last: number };
}

interface Schema {
  $ref?: string; $defs?: Record<string, Schema>; description?: string; default?: unknown;
  type?: string | string[]; enum?: string[]; enumDescriptions?: string[]; items?: Schema; minItems?: number;
  properties?: Record<string, Schema>; additionalProperties?: Schema | boolean; required?: string[];
  anyOf?: Schema[]; allOf?: Schema[]; oneOf?: Schema[]; not?: Schema; dependentSchemas?: Record<string, Schema>;
}

/** What fills the page. Its signal ends when the reader goes elsewhere. */
interface View {
  title: string; bar: Node[]; main: HTMLElement;
  /** The document that dropped files may go into. */
  scene?: import('./js/document/document.js').SceneDocument;
  /** Called once it is in the page. */
  shown?(): void;
}
