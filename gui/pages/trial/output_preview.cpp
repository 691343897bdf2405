#include "gui/pages/trial/output_preview.h"

#include "gui/look/display.h"
#include "gui/pages/media/content_cache.h"
#include "gui/pages/media/content_view.h"

namespace thresher::gui {
namespace {

ContentRequest::Format formatOfOutput(const std::string& path) {
    using enum ContentRequest::Format;
    static const std::map<std::string, ContentRequest::Format> formats{
        {".png", Image}, {".jpg", Image}, {".jpeg", Image}, {".gif", Image}, {".webp", Image},
        {".bmp", Image}, {".json", Json}, {".csv", Csv},    {".tsv", Tsv}};
    const auto found = formats.find(lowerCase(fs::path(path).extension().string()));
    return found != formats.end() ? found->second : Text;
}

} // namespace

OutputPreview::OutputPreview(AppContext& app)
    : m_cache(new ContentCache(app, this)), m_name(new LineLabel(TextRole::Heading)), m_view(new ContentView(true)) {
    setLayout(column({m_name, {m_view, 1}}, 4));
    layout()->setContentsMargins(8, 8, 8, 8);
    connect(m_view, &ContentView::retryWanted, m_cache, &ContentCache::forgetFailures);
    connect(m_cache, &ContentCache::failuresForgotten, this, &OutputPreview::showFile);
    connect(m_cache, &ContentCache::arrived, this, [this](const QString& key, const SharedContent& content) {
        if (m_request && m_request->key() == key) {
            m_view->showContent(content);
        }
    });
    showFile();
}

void OutputPreview::setFile(const api::OutputFile* file) {
    constexpr int longestSide = 4096;
    m_request.reset();
    if (file != nullptr) {
        m_request = {file->uuid, file->stored, formatOfOutput(file->path), longestSide};
    }
    m_name->setText(file != nullptr ? textOf(file->path) : QString());
    showFile();
}

void OutputPreview::showFile() {
    if (!m_request) {
        m_view->showMessage("file", {},
                            tr("Choose a file to look into it. Images, text, JSON and CSV have a preview."));
    } else if (const SharedContent content = m_cache->find(*m_request)) {
        m_view->showContent(content);
    } else {
        m_view->showLoading(false);
        m_cache->want({*m_request});
    }
}

} // namespace thresher::gui
