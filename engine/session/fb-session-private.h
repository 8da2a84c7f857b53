/* How an implementation keeps a session's replica current. All are for the session's own thread. */
#pragma once

#include "engine/session/fb-session.h"

/* Takes @model, @events, which is of FbEvent, and @snapshots. */
void fb_session_begin (FbSession *self, const char *title, const char *place, FbModel *model,
                       GPtrArray *events, GPtrArray *snapshots, const FbStatus *status);

void fb_session_take_edit (FbSession *self, const char *resolved);
void fb_session_take_event (FbSession *self, const FbEvent *event);
void fb_session_take_status (FbSession *self, const FbStatus *status);
void fb_session_take_problems (FbSession *self, GArray *problems);
void fb_session_take_alarms (FbSession *self, GArray *alarms);
void fb_session_take_snapshots (FbSession *self, GPtrArray *snapshots);

/* @task is that of a study. */
void fb_session_take_progress (GTask *task, GVariant *progress);

/* Values, and the rows of samples that led to them. */
typedef struct
{
  GArray *watched; /* of FbRef */
  GArray *readings;
  GArray *sampled; /* of FbRef */
  GArray *row_times;
  GArray *rows; /* of FbReading, a row after another */
} FbValues;

void fb_session_take_values (FbSession *self, const FbValues *values);

/* An empty array of FbProblem that frees their text. Any thread. */
GArray *fb_problems_new (void);

/* Whether submitting @text stops an `advance` that is under way. */
gboolean fb_text_interrupts (const char *text);
