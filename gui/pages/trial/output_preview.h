#pragma once

#include "gui/look/widgets.h"
#include "gui/models/app_context.h"
#include "gui/pages/media/content.h"

namespace thresher::gui {

class ContentCache;
class ContentView;

/// A look into one output: an image, a table, or the start of a text. The file's ending decides which.
class OutputPreview : public Card {
    Q_OBJECT

public:
    explicit OutputPreview(AppContext& app);

    /// Null for none.
    void setFile(const api::OutputFile* file);

private:
    void showFile();

    ContentCache* m_cache;
    std::optional<ContentRequest> m_request;
    LineLabel* m_name;
    ContentView* m_view;
};

} // namespace thresher::gui
