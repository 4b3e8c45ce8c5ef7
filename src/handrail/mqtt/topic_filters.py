"""Replaces many topics with few wildcard filters, since broker load grows with the subscription count."""

from collections import Counter
from collections.abc import Collection

MAX_EXACT_TOPICS = 1000
_TARGET_FILTER_COUNT = 100


def build_covering_filters(topics: Collection[str]) -> list[str]:
    """Returns filters that match all `topics`; up to MAX_EXACT_TOPICS, the topics themselves."""
    if len(topics) <= MAX_EXACT_TOPICS:
        return list(topics)
    filters = [tuple(topic.split("/")) for topic in topics]
    while len(filters) > _TARGET_FILTER_COUNT:
        max_depth = max(map(len, filters))
        sample = filters[:MAX_EXACT_TOPICS]
        merged_filters = _merge_filters(
            filters, min(reversed(range(max_depth)), key=lambda index: len(_merge_filters(sample, index)))
        )
        if len(merged_filters) == len(filters):  # Nothing merged: use a wildcard at the most varied level.
            level = max(
                range(max_depth),
                key=lambda index: len({levels[index : index + 1] for levels in filters} - {()}),
            )
            merged_filters = list(
                dict.fromkeys(_replace_level_with_wildcard(levels, level) for levels in filters)
            )
            if merged_filters == filters:
                break
        filters = merged_filters
    return ["/".join(levels) for levels in filters]


def _replace_level_with_wildcard(levels: tuple[str, ...], level: int) -> tuple[str, ...]:
    return (*levels[:level], "+", *levels[level + 1 :]) if level < len(levels) else levels


def _merge_filters(filters: list[tuple[str, ...]], level: int) -> list[tuple[str, ...]]:
    """Merges the filters that differ only at `level`."""
    wildcard_filters = [_replace_level_with_wildcard(levels, level) for levels in filters]
    sibling_counts = Counter(wildcard_filters)
    return list(
        dict.fromkeys(
            wildcard_filter if sibling_counts[wildcard_filter] > 1 else original_filter
            for original_filter, wildcard_filter in zip(filters, wildcard_filters, strict=True)
        )
    )
