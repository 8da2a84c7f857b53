/* A process that a test talks to by lines. It dies with the test. */
#pragma once

#include <gio/gio.h>

typedef struct FbChild FbChild;

FbChild *fb_child_new (const char *program, ...) G_GNUC_NULL_TERMINATED;
/* Starts peer.c, and waits until it has the memory. */
FbChild *fb_child_new_peer (const char *memory, const char *node);
/* Kills it with no warning. */
void fb_child_free (FbChild *self);

void fb_child_tell (FbChild *self, const char *line);
/* These wait for a line, which is good until the next. */
const char *fb_child_hear (FbChild *self);
const char *fb_child_ask (FbChild *self, const char *line);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbChild, fb_child_free)
