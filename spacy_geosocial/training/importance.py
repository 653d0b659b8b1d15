"""Fits the weights that say how likely a post is to be picked for a summary."""

import argparse
import json
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict

import spacy_geosocial
from spacy_geosocial import run
from spacy_geosocial.posts import read_posts
from spacy_geosocial.situation.digest import digests_of
from spacy_geosocial.situation.duplicates import groups_of
from spacy_geosocial.situation.summaries.importance import FEATURES, features_of
from spacy_geosocial.training.corpora import fingerprint


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assets", type=Path)
    parser.add_argument("corpus", type=Path, help="the project's corpus folder")
    parser.add_argument("output", type=Path)
    args = parser.parse_args()
    banned = set((args.corpus / "held_out.txt").read_text(encoding="utf-8").split())
    nlp = spacy_geosocial.load()
    rows, picked, events = [], list[bool](), list[str]()
    for event, summaries in json.loads((args.corpus / "summaries.json").read_text(encoding="utf-8")).items():
        posts = read_posts(args.assets / "crisislext26" / event / f"{event}-tweets_labeled.csv")
        digests = digests_of(run.annotate(nlp, (post for post in posts if fingerprint(post.text) not in banned)))
        groups = {post: group for post, group in groups_of(digests).items() if digests[post].is_english}
        chosen = {key for summary in summaries for key in summary.split()}
        rows.append(features_of(digests, groups))
        picked += (any(fingerprint(digests[post].text) in chosen for post in group) for group in groups.values())
        events += [event] * len(groups)
    features, model = np.vstack(rows), LogisticRegression(max_iter=1000)
    held_out = cross_val_predict(model, features, picked, groups=events, cv=LeaveOneGroupOut(), method="predict_proba")
    area = roc_auc_score(picked, held_out[:, 1])
    print(f"{len(picked):,} posts, {sum(picked)} picked; AUC {area:.2f}, each event held out in turn")
    model.fit(features, picked)
    weights = dict(zip(FEATURES, model.coef_[0].round(2).tolist(), strict=True))
    stored = {"version": 1, "bias": model.intercept_[0].round(2).item(), "weights": weights}
    args.output.write_text(json.dumps(stored, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
