/* The threads of a worker's studies. All these are for the control thread. */
#pragma once

#include "engine/session/fb-outbox.h"
#include "engine/study/fb-study.h"

#define FB_MAX_STUDIES 8 /* at once, for one station */

/* Whether the station behind @outbox may start another. */
gboolean fb_studies_check_room (GQueue *studies, FbOutbox *outbox, GError **error);

/* Takes @study, and adds the new thread to @studies. It answers @request through @outbox. */
void fb_studies_start (GQueue *studies, FbStudy *study, const FbRequest *request, FbOutbox *outbox);

/* Cancels those that still run, and waits for them. */
void fb_studies_stop (GQueue *studies);
