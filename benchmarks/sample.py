"""Draw direct triples and the best-supported processes from a store, for judging blind.

python -m benchmarks.sample STORE
"""

import argparse
import random

from kgbuild.api import KnowledgeGraph


def main() -> None:
    """Print 200 random direct triples and the top 100 processes, with no score or rank."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with KnowledgeGraph(options.store) as graph:
        profiles = graph.profiles()
    triples = [(p.process.label, fact) for p in profiles for fact in p.facts if fact.typical]
    print(f"# {len(triples)} direct triples about {len(profiles)} processes")
    drawn = random.Random(options.seed).sample(triples, min(200, len(triples)))
    for number, (process, fact) in enumerate(drawn, start=1):
        sentence = fact.evidence[0].mention.text if fact.evidence else ""
        print(number, process, fact.role, fact.filler.label, sentence, sep="\t")
    profiles.sort(key=lambda profile: -sum(fact.support for fact in profile.facts))
    print("#", "; ".join(sorted(profile.process.label for profile in profiles[:100])))


if __name__ == "__main__":
    main()
