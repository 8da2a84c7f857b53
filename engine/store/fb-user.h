/* Who works at a station. A user does not change, and any thread may hold one. */
#pragma once

#include <glib.h>

/* Each may do all that those before it may. */
typedef enum
{
  FB_OBSERVER,
  FB_OPERATOR,
  FB_INSTRUCTOR,
  FB_ENGINEER,
  FB_N_USER_ROLES
} FbUserRole;

typedef struct
{
  char *name;
  FbUserRole role;
  char **systems; /* the subsystems that an operator is limited to; empty for all */
} FbUser;

/* @systems may be NULL. */
FbUser *fb_user_new (const char *name, FbUserRole role, const char *const *systems);

/* The person at this computer: an engineer, with the login name. */
FbUser *fb_user_new_owner (void);

FbUser *fb_user_ref (const FbUser *self);
void fb_user_unref (FbUser *self);

/* The words of `--role`, by FbUserRole. NULL-terminated. */
extern const char *const fb_user_role_names[];

/* Translated, such as "Operator". */
const char *fb_user_role_get_label (FbUserRole role);

/* Whether @role may know of malfunctions, true values, lessons and their answers. */
static inline gboolean
fb_user_role_sees_training (FbUserRole role)
{
  return role >= FB_INSTRUCTOR;
}

/* The kinds of event that @role may see, as a sum of 1 << FbEventKind. */
guint fb_user_role_get_event_kinds (FbUserRole role);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FbUser, fb_user_unref)
