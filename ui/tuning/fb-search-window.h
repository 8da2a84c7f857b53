/* A window that searches on copies of the plant, and offers what it found as one edit. It has a form at the
 * side, the result, and a line of progress. It is not modal, and closing it stops the search. */
#pragma once

#include "engine/session/fb-session.h"

#include <adwaita.h>

#define FB_TYPE_SEARCH_WINDOW (fb_search_window_get_type ())
G_DECLARE_DERIVABLE_TYPE (FbSearchWindow, fb_search_window, FB, SEARCH_WINDOW, AdwWindow)

struct _FbSearchWindowClass
{
  AdwWindowClass parent_class;

  /* Reads the form. Returns the floating request for a study of that @kind, or NULL having refused. */
  GVariant *(*make_request) (FbSearchWindow *self, const char **kind, GError **error);

  /* Each ends with fb_search_window_report(). The second returns whether there is something to apply. */
  void (*show_progress) (FbSearchWindow *self, GVariant *progress);
  gboolean (*show_result) (FbSearchWindow *self, GVariant *result);

  /* Returns: (transfer full): the commands of the last result. */
  char *(*print_edit) (FbSearchWindow *self, const FbModel *model);

  /* They are in the replica, and the window has closed. It may be NULL. */
  void (*applied) (FbSearchWindow *self);
};

/* What a subclass fills. */
typedef struct
{
  FbSession *session;
  AdwWindowTitle *title;
  AdwHeaderBar *header;
  GtkWidget *start, *apply;
  GtkWidget *top, *form; /* boxes above the pages and beside them */
  GtkWidget *side;       /* holds the form; it is hidden at first */
  GtkStack *pages;       /* has the result as "result" */
  GtkWidget *result;     /* a box */
} FbSearchParts;

/* @verb, with a mnemonic, is on the button that starts it. */
gpointer fb_search_window_new (GType type, GtkWindow *parent, FbSession *session, const char *title,
                               const char *verb);
const FbSearchParts *fb_search_window_get_parts (gpointer self);

/* Each ends a search that is under way, and withdraws what was offered. The second waits for a pause in the
 * calls, as a slider needs. */
void fb_search_window_start (gpointer self);
void fb_search_window_start_soon (gpointer self);

/* The same, and it shows plain text in place of a result. */
void fb_search_window_advise (gpointer self, const char *title, const char *advice);

/* Shows the box `result`, and returns it. */
GtkWidget *fb_search_window_reveal_result (gpointer self);

/* Whether that has been done since the last search began. */
gboolean fb_search_window_shows_result (gpointer self);

/* Sets the line of progress. @fraction counts only during a search. */
void fb_search_window_report (gpointer self, const char *text, double fraction);
void fb_search_window_refuse (gpointer self, const char *reason);
