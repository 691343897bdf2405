#include "gui/editor/draft.h"

#include "common/config/check.h"
#include "common/os/places.h"
#include "common/os/process.h"
#include "gui/client/script_draft.h"
#include "gui/editor/yaml_text.h"

#include <QRegularExpression>
#include <QSaveFile>
#include <QStringDecoder>

namespace thresher::gui {
namespace {

/// Each line gets the end that it had. Once lines have come or gone, all get that of the first.
QString withLineEndsOf(const QString& old, const QString& text) {
    static const QRegularExpression lineEnd("\r\n?|\n");
    QStringList ends;
    for (const QRegularExpressionMatch& match : lineEnd.globalMatch(old)) {
        ends << match.captured();
    }
    QStringList lines = text.split('\n');
    for (qsizetype index = 0; index + 1 < lines.size(); ++index) {
        lines[index] += ends.value(ends.size() + 1 == lines.size() ? index : 0, "\n");
    }
    return lines.join(QString());
}

QStringDecoder decoderFor(std::string_view bytes) {
    return QStringDecoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8),
                          QStringConverter::Flag::Stateless);
}

/// Nothing if it is neither UTF-8 nor, by its mark, UTF-16: saving would then spoil what could not be read.
std::optional<QString> decoded(std::string_view bytes) {
    QStringDecoder decoder = decoderFor(bytes);
    QString text = decoder(bytes);
    return decoder.hasError() ? std::nullopt : std::optional(text.replace("\r\n", "\n").replace('\r', '\n'));
}

bool hasSuffix(const fs::path& path, const QStringList& suffixes) {
    return suffixes.contains(QString::fromStdString(path.extension()), Qt::CaseInsensitive);
}

bool looksLikeConfig(const fs::path& file) {
    static const QRegularExpression topKey(R"(^["']?(searcher|entrypoint|program)["']?\s*:)",
                                           QRegularExpression::MultilineOption);
    std::string bytes;
    return hasSuffix(file, {".yaml", ".yml"}) && !errorOf([&] { bytes = readConfigFile(file); }) &&
           QString(decoderFor(bytes)(bytes)).contains(topKey);
}

std::vector<fs::path> filesIn(const fs::path& folder) {
    std::vector<fs::path> files;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        if (std::error_code unknowable; entry.is_regular_file(unknowable)) {
            files.push_back(entry.path());
        }
    }
    const auto rank = [](const fs::path& file) {
        const std::string stem = file.stem();
        return std::tuple(stem != "search" && stem != "train", !stem.starts_with("train"), stem != "main", file);
    };
    std::ranges::sort(files, {}, rank);
    return files;
}

fs::path unusedName(const fs::path& folder, const std::string& stem) {
    fs::path file = folder / (stem + ".yaml");
    std::error_code unknowable;
    for (int number = 2; fs::exists(file, unknowable); ++number) {
        file = folder / (stem + "-" + std::to_string(number) + ".yaml");
    }
    return file;
}

YamlText withOverrides(YamlText text, const std::vector<std::string>& overrides) {
    for (const std::string& assignment : overrides) {
        const QString whole = QString::fromStdString(assignment);
        // The workspace's own, which is a secret, and is added again on submission.
        if (!whole.startsWith("webhook.url=")) {
            text = text.withValue(whole.section('=', 0, 0).split('.'), YamlText(whole.section('=', 1)).value({}));
        }
    }
    return text;
}

Draft newDraft(const fs::path& folder, const std::string& script) {
    static const QRegularExpression plainWord(R"(^[\w.][\w.-]*$)");
    const fs::path file = unusedName(folder, script == "train.py" ? "search" : fs::path(script).stem().string());
    CodeListing code{.root = folder};
    std::ranges::transform(filesIn(folder), std::back_inserter(code.entries),
                           [](const fs::path& one) { return CodeListing::Entry{one.filename()}; });
    if (fs::exists(folder / script) && !usesCoreApi(code, script)) {
        return {.file = file, .text = draftConfigFor(folder / script)};
    }
    const bool isPlain = QString::fromStdString(script).contains(plainWord);
    const YamlText text(
        "name: x\nentrypoint: x\n\nhyperparameters:\n\nsearcher:\n  name: random\n  sampler: auto\n  metric: loss\n  "
        "max_length: {epochs: 16}\n  max_trials: 8\n");
    return {.file = file,
            .text = text.withValue({"name"}, folder.filename().string())
                        .withValue({"entrypoint"}, "python3 " + (isPlain ? script : shellQuoted("./" + script)))
                        .text()
                        .toStdString()};
}

} // namespace

std::string Draft::bytes() const {
    const auto encoding = QStringConverter::encodingForData(onDisk.view());
    const QString old = QStringDecoder(encoding.value_or(QStringConverter::Utf8))(onDisk.view());
    const QString whole = withLineEndsOf(old, QString::fromStdString(text));
    QStringEncoder encoder(encoding.value_or(QStringConverter::Utf8),
                           encoding ? QStringConverter::Flag::WriteBom : QStringConverter::Flag::Default);
    return QByteArray(encoder(whole)).toStdString();
}

void Draft::read() {
    const std::string bytes = readConfigFile(file);
    const auto whole = decoded(bytes);
    if (!whole) {
        refuse("editor.not_text", {{"path", file}});
    }
    text = whole->toStdString();
    onDisk = Bytes(bytes);
}

void Draft::write(bool overwrites) {
    if (!overwrites && fs::exists(file) && readFile(file) != onDisk.view()) {
        fail("editor.changed_on_disk", {{"path", file}});
    }
    const std::string whole = bytes();
    QSaveFile out(QString::fromStdString(file));
    if (!out.open(QIODevice::WriteOnly) || out.write(whole.data(), std::ssize(whole)) < 0 || !out.commit()) {
        fail("file.error", {{"path", file}, {"cause", out.errorString().toStdString()}});
    }
    onDisk = Bytes(whole);
}

Draft draftFor(const fs::path& path) {
    const fs::path whole = fs::absolute(path).lexically_normal();
    const bool isFolder = fs::is_directory(whole);
    const fs::path folder = isFolder ? (whole / "").parent_path() : whole.parent_path();
    Draft draft{.file = whole};
    if (!isFolder && !hasSuffix(whole, {".py"})) {
        draft.read();
        return draft;
    }
    std::string script = isFolder ? "" : whole.filename();
    for (const fs::path& file : filesIn(folder)) {
        script = script.empty() && hasSuffix(file, {".py"}) ? file.filename().string() : script;
        if (looksLikeConfig(file) && (isFolder || readFile(file).find(script) != std::string::npos)) {
            draft.others.push_back(file);
        }
    }
    if (draft.others.empty()) {
        return newDraft(folder, script.empty() ? "train.py" : script);
    }
    draft.file = draft.others.front();
    draft.others.erase(draft.others.begin());
    draft.read();
    return draft;
}

Draft forkOf(const api::ExperimentView& experiment, const api::Config& config) {
    YamlText text(decoded(config.text.view()).value_or(QString()));
    if (!text.isSound()) {
        text = YamlText(QString::fromStdString(writeYaml(config.config)));
    }
    text = withOverrides(text, config.overrides);
    if (text.node({"labels"}) != nullptr || !experiment.labels.empty()) {
        text = text.withValue({"labels"}, experiment.labels);
    }
    return {.file = unusedName(config.codeFolder, "fork-of-" + std::to_string(numberOf(experiment.id))),
            .text = text.withValue({"name"}, experiment.name + " (fork)").text().toStdString(),
            .codeFolder = config.codeFolder,
            .forkOf = experiment.id,
            .usesStoredCode = true};
}

Draft searchFrom(const JobOrder& job) {
    std::vector<std::string> words = job.command;
    if (words.size() == 1) {
        const bool needsShell = words[0].find_first_of("\"'\\$`;|&<>()*?~\n\t") != std::string::npos;
        words = needsShell ? std::vector<std::string>{"sh", "-c", words[0]} : fieldsOf(words[0], ' ');
        std::erase(words, "");
    }
    YamlText text(QString::fromStdString(draftConfigFor(job.folder, job.folder, words)));
    if (job.slots != 1) {
        text = text.withValue({"resources", "slots_per_trial"}, job.slots);
    }
    if (job.after) {
        text = text.withValue({"after"}, *job.after);
    }
    return {.file = unusedName(job.folder, "search"), .text = withOverrides(text, job.overrides).text().toStdString()};
}

Draft draftOfExample(const std::string& name, const fs::path& folder) {
    fs::create_directories(folder / name);
    fs::copy(sharedDataFolder() / "examples" / name, folder / name,
             fs::copy_options::recursive | fs::copy_options::skip_existing);
    return draftFor(folder / name);
}

} // namespace thresher::gui
