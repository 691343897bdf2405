#include "gui/pages/trial/output_tree.h"

#include "gui/look/display.h"
#include "gui/look/icons.h"
#include "gui/look/tables.h"

#include <QCollator>
#include <QHeaderView>
#include <QTreeWidgetItemIterator>

namespace thresher::gui {
namespace {

std::string pathOfRow(const QTreeWidgetItem& item) {
    return item.data(0, Qt::UserRole).toByteArray().toStdString();
}

struct FolderEntry {
    std::string path;
    std::int64_t size = 0;
    int count = 0;
    /// Of a file.
    int attempt = 0;

    [[nodiscard]] bool isFolder() const { return path.ends_with('/'); }
};

} // namespace

OutputTree::OutputTree() {
    setUpTable(*this, tr("Outputs"));
    setHeaderLabels({tr("File"), tr("Size"), tr("Run")});
    setRootIsDecorated(true);
    setIndentation(14);
    setSelectionMode(ExtendedSelection);
    setTextElideMode(Qt::ElideMiddle);
    widenFirstColumn(*this);
    header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    headerItem()->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    connect(this, &QTreeWidget::itemExpanded, this, [this](QTreeWidgetItem* folder) { fill(*folder); });
}

void OutputTree::setFiles(std::vector<api::OutputFile> files, bool opensAll) {
    const std::string current = currentItem() != nullptr ? pathOfRow(*currentItem()) : "";
    std::set<std::string> open;
    std::set<std::string> selected;
    for (QTreeWidgetItemIterator item(this); *item != nullptr; ++item) {
        if ((*item)->isExpanded()) {
            open.insert(pathOfRow(**item));
        }
        if ((*item)->isSelected()) {
            selected.insert(pathOfRow(**item));
        }
    }
    clear();
    m_files = std::move(files);
    std::ranges::sort(m_files, {}, &api::OutputFile::path);
    fill(*invisibleRootItem());
    for (std::vector folders{invisibleRootItem()}; !folders.empty();) {
        const QTreeWidgetItem* folder = folders.back();
        folders.pop_back();
        for (int place = 0; place < folder->childCount(); ++place) {
            QTreeWidgetItem* item = folder->child(place);
            const std::string path = pathOfRow(*item);
            if (path.ends_with('/') && (opensAll || open.contains(path))) {
                fill(*item);
                item->setExpanded(true);
                folders.push_back(item);
            }
            if (!path.empty() && path == current) {
                setCurrentItem(item, 0, QItemSelectionModel::NoUpdate);
            }
            if (selected.contains(path)) {
                item->setSelected(true);
            }
        }
    }
}

const api::OutputFile* OutputTree::currentFile() const {
    const std::string path = currentItem() != nullptr ? pathOfRow(*currentItem()) : "";
    return path.empty() || path.ends_with('/') ? nullptr : filesAt(path).data();
}

std::vector<const api::OutputFile*> OutputTree::chosenFiles() const {
    std::set<const api::OutputFile*> chosen;
    const QList<QTreeWidgetItem*> rows = selectedItems();
    for (const QTreeWidgetItem* item : rows.isEmpty() ? QList{invisibleRootItem()} : rows) {
        for (const api::OutputFile& file : filesAt(pathOfRow(*item))) {
            chosen.insert(&file);
        }
    }
    return {chosen.begin(), chosen.end()};
}

std::span<const api::OutputFile> OutputTree::filesAt(const std::string& path) const {
    const bool isFolder = path.empty() || path.ends_with('/');
    return std::ranges::equal_range(m_files, std::string_view(path), {}, [&](const api::OutputFile& file) {
        return std::string_view(file.path).substr(0, isFolder ? path.size() : std::string::npos);
    });
}

void OutputTree::fill(QTreeWidgetItem& folder) {
    constexpr std::size_t mostRows = 2000;
    if (folder.childCount() > 0) {
        return;
    }
    const std::string base = pathOfRow(folder);
    std::vector<FolderEntry> entries;
    for (const api::OutputFile& file : filesAt(base)) {
        const auto slash = file.path.find('/', base.size());
        std::string path = file.path.substr(0, slash == std::string::npos ? slash : slash + 1);
        if (entries.empty() || entries.back().path != path) {
            entries.push_back({.path = std::move(path), .attempt = file.run.attempt});
        }
        entries.back().size += file.stored.size;
        ++entries.back().count;
    }
    const std::size_t leftOut = entries.size() - std::min(entries.size(), mostRows);
    if (leftOut > 0) {
        // A model must not be lost among the files of a data set.
        std::ranges::stable_sort(entries, std::greater{}, &FolderEntry::size);
        entries.resize(mostRows);
    }
    QCollator collator(QLocale::English);
    collator.setNumericMode(true);
    std::ranges::stable_sort(entries, [&](const FolderEntry& one, const FolderEntry& other) {
        return one.isFolder() != other.isFolder() ? one.isFolder() : collator(textOf(one.path), textOf(other.path));
    });
    QList<QTreeWidgetItem*> rows;
    for (const FolderEntry& entry : entries) {
        const QString name = textOf(entry.path.substr(base.size())).remove('/');
        auto* item = new QTreeWidgetItem(
            {name.simplified(), sizeInLocale(entry.size), entry.isFolder() ? QString() : valueText(entry.attempt)});
        item->setData(0, Qt::UserRole, QByteArray::fromStdString(entry.path));
        item->setIcon(0, icon(entry.isFolder() ? "folder" : "file", &Theme::muted));
        item->setToolTip(0, asToolTip(entry.isFolder() ? name + '\n' + tr("%n file(s)", nullptr, entry.count) : name));
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        item->setChildIndicatorPolicy(entry.isFolder() ? QTreeWidgetItem::ShowIndicator
                                                       : QTreeWidgetItem::DontShowIndicator);
        rows << item;
    }
    if (leftOut > 0) {
        rows << new QTreeWidgetItem({tr("… and %n smaller one(s)", nullptr, static_cast<int>(leftOut))});
        rows.back()->setFlags({});
    }
    folder.addChildren(rows);
}

} // namespace thresher::gui
