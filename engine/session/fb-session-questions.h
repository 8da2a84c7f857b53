/* Questions to the engine whose answers are plain GVariants. Each kind has a header that gives its types, and
 * a line in fb-engine-questions.c. */
#pragma once

#include "engine/session/fb-session.h"

/* It is answered after the commands that have gone to the engine. It sinks a floating @request, which may be
 * NULL for "()". */
void fb_session_ask (FbSession *self, const char *kind, GVariant *request, GCancellable *cancellable,
                     GAsyncReadyCallback callback, gpointer user_data);

/* Returns: (transfer full). */
GVariant *fb_session_ask_finish (FbSession *self, GAsyncResult *result, GError **error);

/* Whether a command is unanswered; or, unless the plant runs, a question is. Studies do not count. */
gboolean fb_session_is_waiting (FbSession *self);

/* A standing question. It is asked now, and again when the run or the model has changed, at most five times a
 * second. Keep one only while its view is shown. */
typedef struct FbInquiry FbInquiry;

/* Called with the first answer, and with each that differs from the last. Its strings last as long as it
 * does. */
typedef void (*FbAnswerFunc) (GVariant *answer, gpointer user_data);

/* It keeps the session alive. */
FbInquiry *fb_inquiry_new (FbSession *session, const char *kind, GVariant *request, FbAnswerFunc func,
                           gpointer user_data);
void fb_inquiry_free (FbInquiry *self);
