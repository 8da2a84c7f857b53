/* Links in words. Each returns a new string. */
#pragma once

#include "engine/training/fb-why.h"

/* What happened, as markup, such as "<b>MFT</b> became true". */
char *fb_why_tell (const FbWhyLink *link);

/* The same as a reason for the link above it. */
char *fb_why_tell_reason (const FbWhyLink *link, gboolean is_first);

/* The small print, as plain text. It may be empty. */
char *fb_why_tell_details (const FbWhyLink *link, gboolean is_candidate);

/* With as many decimals as it needs, from one to three. */
char *fb_why_tell_time (gint64 time_us);
