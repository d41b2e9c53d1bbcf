// Exports the diagram to a file or to the clipboard, as it is or as a PNG.

/** app/src/page/ui/diagram/picture_export.rs is its Rust side. */
export interface Pictures {
  /** Whether `element` is shown in the dark theme. */
  isDark(element: Element): boolean;
  /** Without a file name, it goes to the clipboard. `type` is `image/png` to convert an SVG. */
  deliver(text: string, type: string, name: string | undefined, onDone: OnDone): void;
}

/** With the cause if it failed, or else how much of its size a PNG has kept, unless that is all. */
type OnDone = (failure?: string, percent?: number) => void;

/** Sharp on dense screens and on paper. */
const SCALE = 2;
/** What every browser's canvas can hold. */
const MAX_SIDE = 16_384;
const MAX_PIXELS = 16_777_216;

export function picturesSavedBy(save: (name: string, content: Blob) => unknown): Pictures {
  return {
    isDark(element) {
      const [red] = getComputedStyle(element).backgroundColor.match(/\d+/) ?? [];
      return Number(red) < 128;
    },

    deliver(text, type, name, onDone) {
      const png = type === "image/png" ? rasterize(text) : undefined;
      const blob = png?.then((it) => it.blob) ?? Promise.resolve(new Blob([text], { type }));
      const delivery = name ? blob.then((it) => save(name, it)) : copy(blob, type);
      delivery.then(
        async () => onDone(undefined, (await png)?.percent),
        (error: Error) => onDone(error.message),
      );
    },
  };
}

async function rasterize(svg: string): Promise<{ blob: Blob; percent: number | undefined }> {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const { width, height } = image;
  const scale = Math.min(
    SCALE,
    MAX_SIDE / Math.max(width, height),
    Math.sqrt(MAX_PIXELS / (width * height)),
  );
  const canvas = new OffscreenCanvas(Math.floor(width * scale), Math.floor(height * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  const percent = scale < SCALE ? Math.floor((100 * scale) / SCALE) : undefined;
  return { blob: await canvas.convertToBlob({ type: "image/png" }), percent };
}

/** Safari lets only the click itself write, so the clipboard is given the promise. */
async function copy(blob: Promise<Blob>, type: string): Promise<void> {
  if (!navigator.clipboard) throw new Error("the clipboard needs a page served over HTTPS");
  await navigator.clipboard.write([new ClipboardItem({ [type]: blob })]);
}
