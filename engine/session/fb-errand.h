/* A brief seat at a plant, whose answers go each to a function of its own. It belongs to the thread that made
 * it, and needs that thread's default main context. */
#pragma once

#include "engine/session/fb-worker.h"

typedef struct FbErrand FbErrand;

/* @answer is that of a question. It may free the errand. */
typedef void (*FbErrandFunc) (GVariant *answer, const GError *error, gpointer user_data);

FbErrand *fb_errand_new (FbWorker *worker, const FbUser *user);

/* No function is called after it, and what has not begun is dropped. */
void fb_errand_free (FbErrand *self);

/* @func may be NULL. The second sinks a floating @request. */
void fb_errand_submit (FbErrand *self, const char *text, FbErrandFunc func, gpointer user_data);
void fb_errand_ask (FbErrand *self, const char *kind, GVariant *request, FbErrandFunc func,
                    gpointer user_data);

/* Runs the main context until all is answered. Returns FALSE if anything with no function was refused. */
gboolean fb_errand_wait (FbErrand *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbErrand, fb_errand_free)
