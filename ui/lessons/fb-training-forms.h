/* Lessons, malfunctions and what is in them, as forms and in words. */
#pragma once

#include "engine/model/fb-training-keys.h"
#include "ui/inspector/fb-form.h"

/* An FbFormFunc for any such item. */
void fb_declare_training (FbForm *form, const FbModel *model, const FbItem *item);

/* For what is in a lesson or a malfunction: what it does, and a few words on when or how much. The second may
 * be NULL. Both return: (transfer full). */
char *fb_training_dup_summary (const FbModel *model, const FbItem *item);
char *fb_training_dup_detail (const FbItem *item);

/* Such as "Keep a value in a band". */
const char *fb_objective_kind_get_label (FbObjectiveKind kind);

/* What is missing or wrong in the item @id, one thing on each line; or NULL. Returns: (transfer full). */
char *fb_training_dup_problems (FbSession *session, FbId id);

/* The lessons or the malfunctions. Returns: (transfer container): of FbItem. */
GPtrArray *fb_training_list_by_title (const FbModel *model, FbItemKind kind);
