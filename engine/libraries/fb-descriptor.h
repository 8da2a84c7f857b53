/* Descriptors that come from outside the program: from a library, a project or a server. */
#pragma once

#include "engine/sdk/flyball-sdk.h"

#include <glib.h>

#define FB_MAX_STATE_WORDS 65536

/* Sets an error. Returns FALSE. */
gboolean fb_library_refuse (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Whether @text is NULL, or is UTF-8 of a sane length with no control characters but line ends and tabs. */
gboolean fb_text_is_plain (const char *text);

/* Whether the engine and the views can rely on all that it says. */
gboolean fb_descriptor_check (const FbAlgorithm *algorithm, GError **error);
gboolean fb_descriptor_check_port (const FbAlgorithm *algorithm, const FbPort *port, GError **error);

/* Copies a descriptor that has been checked, with its ports. Prose that was left out becomes empty, and the
 * group becomes @group. The copy is never freed. */
FbAlgorithm *fb_descriptor_complete (const FbAlgorithm *algorithm, const char *group);
