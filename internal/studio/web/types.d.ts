// The messages of session/protocol.go, and the types that the page's modules share.

type Vec = number[];
type RGBA = number[];
type Path = string[];

/** A scene's value. Every scalar is the text that it was written as. */
type Value = string | null | Value[] | Mapping;
interface Mapping { [key: string]: Value }
interface Edit { path: Path; value: Value }

/** Everything the page needs from wherever the engine runs. */
interface Transport {
  /** Connects, and keeps reconnecting. Each new connection is a new session. */
  start(onMessage: (message: ArrayBuffer) => void, onLost: (reason: string) => void): void;
  /** Returns false if there is no connection. */
  send(message: string): boolean;
  pictureURL(scene: string): string;
}

interface Reply<Body = any> { type: string; serial?: number; error?: string; body: Body; bytes: Uint8Array<ArrayBuffer> }
interface Card { name: string; title: string; description: string; dimensions: number }
interface Hello { scenes: Card[]; schema: Schema; file: string; start: string; limit: number }
interface Content { text: string; version: string }
interface Fault { line: number; column: number; key: string; problem: string }
interface Point { path: Path; at: Vec }
interface Part { list: string; index: number; shape: string; radius: number; rotate: number; hollow: boolean; points: Point[] }
interface Running { title: string; description: string; dimensions: number; materials: string[]; parts: Part[]; orbit: number; bloom: number }
interface Outcome { text: string; values: Value; faults: Fault[]; running: Running | null; source?: Content }

interface Framing { width: number; height: number; center: Vec; scale: number; distance: number; yaw: number; pitch: number; up: number }
interface Style { form: number; additive: boolean; marked: boolean; softness: number; shadow: number; outline: RGBA; texture: number; texels?: string }
interface Figure { paths?: number[][]; tiles?: number[][]; center?: Vec; radius?: number; normal?: Vec; filled: boolean; fill: RGBA; line: RGBA; weight: number }
interface Solid { kind: string; center: Vec; half: Vec; axes: Vec[]; radius: number; radii?: number[]; color: RGBA; hollow: boolean; glass: boolean; grid: boolean }
interface Scenery { background: RGBA[]; bounds: Vec[] | null; panel: RGBA; wall: RGBA; walls: boolean[]; figures: Figure[]; bodies: Solid[] }
interface Measures { kinetic: number; potential: number; stepTime: number; speeds: number[]; maxwell: number[]; topSpeed: number }
interface Followed { id: number; material: string; position: Vec; velocity: Vec; radius: number; mass: number }
interface Frame {
  discs: number; radius: number; swatches?: number[][]; sprites: number; strokes: number; front: number; drops: number[]; glows: boolean;
  styles?: Style[]; stage?: Scenery; fresh: boolean; run: number; home?: Framing;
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
interface View { title: string; bar: Node[]; main: HTMLElement }
