/* The threads of a worker's studies. All these are for the control thread. */
#pragma once

#include "engine/session/fb-outbox.h"
#include "engine/study/fb-study.h"

/* Takes @study and @task, and adds the new thread to @studies. It answers through @outbox. */
void fb_studies_start (GQueue *studies, FbStudy *study, GTask *task, FbOutbox *outbox);

/* Cancels those that still run, and waits for them. */
void fb_studies_stop (GQueue *studies);
