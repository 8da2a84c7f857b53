/* Shared by the files that make up FbWindow. */
#pragma once

#include "ui/fb-model-workspace.h"
#include "ui/fb-run-bar.h"
#include "ui/fb-welcome.h"
#include "ui/fb-window.h"
#include "ui/network/fb-sharing.h"
#include "ui/operate/fb-operate-workspace.h"

typedef enum
{
  FB_WORKSPACE_MODEL,
  FB_WORKSPACE_OPERATE,
  FB_WORKSPACE_INSTRUCT,
} FbWorkspaceKind;

/* As win.show-workspace takes them. */
extern const char *const fb_workspace_names[];

struct _FbWindow
{
  AdwApplicationWindow parent_instance;

  AdwWindowTitle *window_title;
  AdwToastOverlay *toasts;
  AdwStatusPage *opening_page;
  GtkStack *pages;
  GtkWidget *history, *switcher;
  GtkMenuButton *main_menu;
  GMenu *menu, *operate_menu, *recent_menu;
  GMenuModel *stations_menu; /* is in both */
  GMenu *more_actions;       /* those that can be found, besides the main menu's */
  FbRunBar *run_bar;
  FbWelcome *welcome;
  FbModelWorkspace *workspace;
  GtkOverlay *model_page;               /* that, and faceplates */
  AdwBin *operate_page, *instruct_page; /* each is filled when it is first shown */
  AdwBin *class_bar;
  GtkButton *shared_sign;
  AdwBin *indicator, *banner, *library_banner, *storage_banner, *link_sign;
  GtkWidget *show_instruct;

  FbWorkspaceKind front;
  FbUserRole role;       /* that the Model workspace was made for */
  gboolean for_operator; /* there is no workspace but Operate */

  FbUserState *user_state;
  AdwToast *toast;
  GtkWindow *snapshots_dialog, *steady_dialog; /* weak */

  FbSession *session;    /* these are NULL while no project is open */
  char *uri;             /* of its file or its server, by which it is remembered */
  GFile *project;        /* NULL also if it is on a server */
  FbSharing *sharing;    /* the same */
  GCancellable *opening; /* NULL unless a project is being opened */
  guint n_pending;       /* files being opened, copied or closed, which the window must outlive */
  guint n_closing;       /* of those, the projects being closed */
  GQueue waiting;        /* requests to open, which wait for them in case they are for the same file */
  gboolean leaving;      /* the window goes as soon as nothing is pending */
};

/* ---- fb-window.c ---- */

/* Shows the page, title and controls that go with the session. */
void fb_window_update (FbWindow *self);

void fb_window_set_session (FbWindow *self, FbSession *session, GFile *project, const char *uri);

/* These take plain text. The first has a button that submits @command, and the last returns its dialog. */
void fb_window_toast_undoable (FbWindow *self, const char *text, const char *command);
void fb_window_toast (FbWindow *self, const char *text);
GtkWidget *fb_window_alert (FbWindow *self, const char *heading, const char *text);

/* With a @timeout_s of 0, it stays until it is closed. */
void fb_window_toast_for (FbWindow *self, const char *text, guint timeout_s);

/* Sends a command, and shows a refusal as a toast. */
void fb_window_submit (FbWindow *self, const char *command);

/* ---- fb-window-actions.c ---- */

void fb_window_add_actions (FbWindow *self);
void fb_window_update_actions (FbWindow *self);

/* ---- fb-window-model.c ---- */

/* Up to one with no name. */
extern const GActionEntry fb_window_model_actions[];
extern const GActionEntry fb_window_builder_actions[]; /* in ui/builder */

/* ---- fb-window-operate.c ---- */

extern const GActionEntry fb_window_operate_actions[];

void fb_window_show_workspace (FbWindow *self, FbWorkspaceKind kind);

/* Just after the window has taken a session, and just before it lets go of it. */
void fb_window_begin_operating (FbWindow *self);
void fb_window_end_operating (FbWindow *self);

/* ---- fb-window-instruct.c ---- */

extern const GActionEntry fb_window_instruct_actions[];

/* ---- class/fb-window-class.c ---- */

/* Fills `class_bar`, if the user is one who gives classes. */
void fb_window_add_class_bar (FbWindow *self);
void fb_window_show_class (FbWindow *self);

/* ---- fb-window-project.c ---- */

/* @script may be NULL. */
void fb_window_create_project (FbWindow *self, const char *title, GFile *script, gboolean run);
void fb_window_cancel_opening (FbWindow *self);
void fb_window_save_copy (FbWindow *self, GFile *file);
void fb_window_ask_rename_project (FbWindow *self);
void fb_window_save_bytes (FbWindow *self, GFile *file, GBytes *bytes);
void fb_window_close_project (FbWindow *self);

/* Shows @heading, with Cancel, until the next is called with what this returns: (transfer full). */
GCancellable *fb_window_begin_opening (FbWindow *self, const char *heading);

/* Takes up @session, if there is one. Returns FALSE if it was cancelled; then the window may be gone. */
gboolean fb_window_end_opening (FbWindow *self, GCancellable *opening, FbSession *session, GFile *project,
                                const char *uri);

/* fb_window_leave(), once the user has agreed to cut off any stations. */
void fb_window_ask_to_leave (FbWindow *self);

/* ---- network/fb-window-network.c ---- */

extern const GActionEntry fb_window_network_actions[];

/* Those actions, and the sign that the project is shared. */
void fb_window_update_network (FbWindow *self);

/* Just after the window has taken a session, and just before it lets go of it.
 * Returns: (transfer full) (nullable): what must be closed before the session is. */
void fb_window_begin_networking (FbWindow *self);
FbSharing *fb_window_end_networking (FbWindow *self);

typedef void (*FbWindowFunc) (FbWindow *self, gpointer data);

/* For what ends the sharing. Calls @func, which takes @data, at once or when the user has agreed to cut off
 * the stations. Else it calls @drop, which may be NULL. */
void fb_window_mind_stations (FbWindow *self, FbWindowFunc func, gpointer data, GDestroyNotify drop);

/* ---- fb-window-snapshots.c ---- */

void fb_window_show_snapshots (FbWindow *self);
void fb_window_find_steady (FbWindow *self);
void fb_window_close_snapshots (FbWindow *self);

/* ---- tuning/fb-window-tuning.c ---- */

extern const GActionEntry fb_window_tuning_actions[];

void fb_window_close_tuning (FbWindow *self);

/* ---- libraries/fb-window-libraries.c ---- */

extern const GActionEntry fb_window_library_actions[];

/* Whenever the window has another session, or none. */
void fb_window_follow_libraries (FbWindow *self);
void fb_window_update_libraries (FbWindow *self);

/* ---- links/fb-window-links.c ---- */

extern const GActionEntry fb_window_link_actions[];

/* Whenever the window has another session, or none. */
void fb_window_follow_links (FbWindow *self);

/* ---- fb-window-choosers.c ---- */

void fb_window_choose_file (FbWindow *self);
void fb_window_choose_copy (FbWindow *self);

/* For one composite or symbol, or with 0 for all. */
void fb_window_choose_library (FbWindow *self, FbId only);
