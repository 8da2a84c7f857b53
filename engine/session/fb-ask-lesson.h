/* The questions about lessons. The lessons themselves are items of the model: see fb-training-keys.h. */
#pragma once

#include "engine/training/fb-score.h"

/* The score of the last lesson that was started in the present lineage, at the present time, without its
 * events. It takes no request. Read the answer with fb_score_from_variant(); it is "()" if there is none.
 *
 * Below an instructor it has titles, the briefing, points and verdicts, but no names, tags, bands, deadlines
 * or hints, and no reason for an objective that is pending. The other questions here are for instructors. */
#define FB_ASK_SCORE "score"

/* The same with its events. The request is "(u)": the number of a result, or 0 for the run as it stands. */
#define FB_ASK_REPORT "report"

/* The results that the project keeps, by trainee and then by time. It takes no request. The answer is "av",
 * and each is a score without its events. */
#define FB_ASK_RESULTS "results"

/* The commands that declare a new lesson from the present lineage: its initial condition and its length, the
 * instructor's doings as events, and the operator's as the model answer. The request is "(s)", a name that is
 * free, or "" to have one made. The answer is "(ss)": the lesson's name, and the commands. */
#define FB_ASK_LESSON_DRAFT "lesson-draft"

/* A study, and not a question: it takes a lesson twice on a copy of the plant. The request is "(s)", its
 * name. The result is "(vv)": the scores of the model answer and of doing nothing. It reports no progress. */
#define FB_STUDY_LESSON_CHECK "lesson-check"
