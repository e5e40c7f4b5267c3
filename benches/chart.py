"""A chart of times as multiples of C's, in SVG: a row for each subject, on a logarithmic axis."""

import math

COLOURS = ["#0072b2", "#009e73", "#e69f00", "#cc79a7"]
WIDTH, LEFT, RIGHT, TOP, ROW = 760, 130, 30, 64, 22


def draw(title: str, rows: dict[str, dict[str, float]]) -> str:
    ratios = [ratio for row in rows.values() for ratio in row.values()]
    low, high = math.floor(math.log2(min(*ratios, 1))), math.ceil(math.log2(max(*ratios, 2)))
    bottom = TOP + ROW * len(rows)
    colours = dict(zip(next(iter(rows.values())), COLOURS, strict=False))

    def x_of(ratio: float) -> int:
        return round(LEFT + (math.log2(ratio) - low) / (high - low) * (WIDTH - LEFT - RIGHT))

    def text(x: int, y: int, content: str, anchor: str = "start") -> str:
        return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{content}</text>'

    def dot(x: int, y: int, contestant: str) -> str:
        return f'<circle cx="{x}" cy="{y}" r="5" fill="{colours[contestant]}"/>'

    parts = [f"<title>{title}</title>", '<rect width="100%" height="100%" fill="white"/>']
    parts.append(text(LEFT, 22, title))
    for place, contestant in enumerate(colours):
        x = LEFT + 5 + 100 * place
        parts += [dot(x, 42, contestant), text(x + 10, 46, contestant)]
    for power in range(low, high + 1):
        x, colour = x_of(2**power), "black" if power == 0 else "#ddd"
        parts.append(f'<path d="M{x} {TOP}V{bottom}" stroke="{colour}"/>')
        parts.append(text(x, bottom + 16, f"{2**power:g}", "middle"))
    for place, (subject, row) in enumerate(rows.items()):
        y = TOP + ROW * place + ROW // 2
        parts.append(f'<path d="M{LEFT} {y}H{WIDTH - RIGHT}" stroke="#eee"/>')
        parts.append(text(LEFT - 10, y + 4, subject, "end"))
        parts += [dot(x_of(ratio), y, contestant) for contestant, ratio in row.items()]
    size = f'width="{WIDTH}" height="{bottom + 28}" font-family="sans-serif" font-size="13"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" {size}>', *parts, "</svg>\n"])
