"""Where a cohesion graph's words and lines go: the idiom's words in the middle, and their context on both sides."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import networkx

WIDTH, HEIGHT, SIDE = 340, 132, 84
CONTEXT_WORDS, IDIOM_WORDS, LETTERS = 8, 4, 11
STRONG = 0.4  # the relatedness that gets the heaviest line


def drawing(graph: "networkx.Graph") -> dict[str, Any]:
    """The context words most related to the idiom, and every line among the words that are drawn."""
    inside = [node for node, in_idiom in graph.nodes(data="in_idiom") if in_idiom]
    outside = {word: node for node, word in graph.nodes(data="word") if node not in inside}.values()
    context = sorted(outside, key=lambda node: -sum(graph[node][own]["weight"] for own in inside))[:CONTEXT_WORDS]
    places: dict[str, tuple[float, float, str]] = {}
    columns = [(inside[:IDIOM_WORDS], 0, "middle"), (context[::2], -1, "end"), (context[1::2], 1, "start")]
    for nodes, side, anchor in columns:
        for row, node in enumerate(nodes):
            height = (row + 0.5) / len(nodes)
            # The columns bow outwards, so that lines within one don't lie on top of each other.
            reach = WIDTH / 2 - SIDE - 110 * (height - 0.5) ** 2
            places[node] = round(WIDTH / 2 + side * reach, 1), round(HEIGHT * height, 1), anchor
    return {
        "size": (WIDTH, HEIGHT),
        "nodes": [(_short(graph.nodes[node]["word"]), *place) for node, place in places.items()],
        "edges": [
            (*places[a][:2], *places[b][:2], round(min(weight / STRONG, 1), 2), a in inside or b in inside)
            for a, b, weight in graph.edges(data="weight")
            if weight and a in places and b in places
        ],
    }


def _short(word: str) -> str:
    return word if len(word) <= LETTERS else f"{word[: LETTERS - 1]}…"
