/* The actions of an instructor or an engineer. They are disabled in Operate, which takes them off its menus.
 */
#include "ui/fb-window-private.h"

const GActionEntry fb_window_instruct_actions[] = {
  { NULL },
};
