"""Prominence: how likely each sentence is to be a key sentence, by a learned linear model."""

import numpy as np

from entailsum.coverage import Tuning
from entailsum.coverage.coherence import conversational
from entailsum.coverage.cues import cue_features, heading_features
from entailsum.coverage.features import (
    Features,
    form_features,
    place_features,
    repetition_features,
    topic_features,
)
from entailsum.coverage.model import WEIGHTS, degree_of_talk, kind_of_text, load_model
from entailsum.coverage.pieces import Pieces
from entailsum.pool import Pool

RIVAL_RATIO = 5  # a sentence rivals the best one unless that is this many times as prominent
MANY_RIVALS = 10


def prominence(pool: Pool, pieces: Pieces, talk: np.ndarray, tuning: Tuning) -> np.ndarray:
    """Estimate each sentence's chance of being a key sentence, as a share of the best one's.

    ``talk`` marks the conversational sentences.
    """
    model = load_model(tuning.weights or WEIGHTS)
    kind = kind_of_text(pool, talk, tuning.talk)
    weights = dict(zip(model.features, (model.feature_weights @ kind).tolist(), strict=True))
    scores = np.zeros(len(pool))
    for name, values in sentence_features(pool, pieces, talk, tuning).items():
        scores += values * weights.get(name, 0)  # training may never have met this kind of doubt
    if is_english(pool):
        scores += model.terms.find(pieces.tokens, len(pool)) @ (model.term_weights @ kind)
    return np.exp(scores - scores.max())


def sentence_features(pool: Pool, pieces: Pieces, talk: np.ndarray, tuning: Tuning) -> Features:
    """Collect all the features of each sentence, other than the single terms that it holds."""
    features = place_features(pool)
    features |= form_features(pool, pieces, talk)
    features |= topic_features(pool, pieces)
    features |= repetition_features(pool, pieces, tuning.topic)
    features |= heading_features(pool)
    if is_english(pool):
        features |= cue_features(pool, pieces.tokens, features["number"])
    return features


def is_raw_meeting(pool: Pool, scores: np.ndarray, tuning: Tuning) -> bool:
    """Return True for a conversation between named speakers in which no sentence stands out."""
    speakers = {block.speaker for block in pool.blocks} - {""}
    if len(speakers) < 2 or degree_of_talk(conversational(pool), tuning.talk) < 0.5:
        return False
    return bool((scores > scores.max() / RIVAL_RATIO).sum() >= MANY_RIVALS)


def is_english(pool: Pool) -> bool:
    """Return True if the model's words apply to this text."""
    return pool.language.code == "en"
