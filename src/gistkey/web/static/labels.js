// Chooses which labels to show, and where, so that none collide.

export const LABEL_FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif";
const ruler = document.createElement("canvas").getContext("2d");
const widths = new Map();

function textWidth(text, size) {
  if (!widths.has(text)) {
    ruler.font = `100px ${LABEL_FONT}`;
    widths.set(text, ruler.measureText(text).width / 100);
  }
  return widths.get(text) * size;
}

const overlap = (one, other) =>
  Math.abs(one.x - other.x) < one.halfWidth + other.halfWidth &&
  Math.abs(one.y - other.y) < one.halfHeight + other.halfHeight;

/**
 * Place labels in order of priority: each on its node if there is room, or else just above or
 * below it. `wanted` holds {index, x, y, radius, text, size} in pixels. `taken` holds boxes to avoid.
 */
export function placeLabels(wanted, width, height, taken = []) {
  const boxes = [...taken];
  for (const label of wanted) {
    if (label.x < 0 || label.x > width || label.y < 0 || label.y > height) continue;
    const halfWidth = textWidth(label.text, label.size) / 2 + 5;
    const halfHeight = 0.6 * label.size + 2;
    const x = Math.min(Math.max(label.x, halfWidth), width - halfWidth);
    const step = 0.6 * label.radius + 0.45 * label.size;
    for (const y of [label.y, label.y + step, label.y - step]) {
      const box = { ...label, x, y, halfWidth, halfHeight };
      if (y > halfHeight && y < height - halfHeight && !boxes.some((other) => overlap(box, other))) {
        boxes.push(box);
        break;
      }
    }
  }
  return boxes.slice(taken.length);
}
