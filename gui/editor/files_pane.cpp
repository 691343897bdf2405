#include "gui/editor/files_pane.h"

#include "gui/look/display.h"
#include "gui/look/placeholder.h"
#include "gui/look/tables.h"

namespace thresher::gui {

FilesPane::FilesPane()
    : m_summary(new LineLabel(TextRole::Caption)),
      m_files(makeListing(tr("Files to be sent"), {tr("File"), tr("Size")})), m_placeholder(new Placeholder(m_files)) {
    layOutTab(this, {m_summary, m_files}, 4);
    m_files->setHeaderHidden(true);
    m_placeholder->showLoading();
}

void FilesPane::setListing(const CodeListing& listing) {
    constexpr std::size_t mostShown = 500;
    auto files = listing.entries;
    std::erase_if(files, [](const CodeListing::Entry& entry) { return entry.type == fs::file_type::directory; });
    m_summary->setText(tr("Files: %1, %2 in all, the largest first. From %3")
                           .arg(valueText(files.size()), sizeInLocale(listing.size), textOf(listing.root)));
    std::ranges::stable_sort(files, std::greater{}, &CodeListing::Entry::size);
    files.resize(std::min(files.size(), mostShown));
    trimListing(*m_files, static_cast<int>(files.size()));
    for (int row = 0; row < std::ssize(files); ++row) {
        const CodeListing::Entry& file = files[row];
        setListingRow(
            *m_files, row,
            {textOf(file.path), file.linkTarget.empty() ? sizeInLocale(file.size) : "→ " + textOf(file.linkTarget)},
            icon("file", &Theme::muted));
    }
    m_placeholder->hide();
}

void FilesPane::setProblem(const QString& problem) {
    m_summary->clear();
    m_files->clear();
    m_placeholder->showMessage("warning", tr("No files to show"), problem);
}

} // namespace thresher::gui
