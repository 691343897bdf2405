#pragma once

#include "common/messages/wording.h"

#include "common/config/check.h"
#include "common/config/experiment_config.h"

#include <QTemporaryDir>
#include <QTest>

#include <rapidcheck.h>

/// Suites share one program, which is quicker to build than one each. CTest runs them by name.
namespace thresher::test {

using SuiteFactory = std::unique_ptr<QObject> (*)();
std::map<std::string, SuiteFactory>& suites();

template <class Suite>
bool addSuite(const char* name) noexcept {
    return suites().emplace(name, [] { return std::unique_ptr<QObject>(std::make_unique<Suite>()); }).second;
}

/// A folder that goes with the test.
class Folder {
public:
    [[nodiscard]] fs::path path() const { return fs::canonical(m_folder.path().toStdString()); }
    fs::path operator/(const std::string& name) const { return path() / name; }
    void write(const std::string& name, std::string_view contents) const {
        fs::create_directories((path() / name).parent_path());
        writeFile(path() / name, contents);
    }

private:
    QTemporaryDir m_folder;
};

/// First on the PATH from the start: the environment cannot be changed safely once a master's thread reads it.
const Folder& standIns();

/// What `work` throws, in words; empty if it does not.
inline std::string failureOf(const std::function<void()>& work) {
    try {
        work();
        return {};
    } catch (const std::exception& error) {
        return dynamic_cast<const Failure*>(&error) != nullptr ? wording(messageOf(error)) : error.what();
    }
}

/// A config with the given searcher keys, in flow style, and any further top-level lines.
inline std::string configText(const std::string& searcher, const std::string& more = {}) {
    return "entrypoint: run\nsearcher: {metric: loss, " + searcher + "}\n" + more;
}

inline ExperimentConfig configWith(const std::string& searcher, const std::string& more = {}) {
    const ConfigReport report = checkConfig(configText(searcher, more));
    if (!report.ok()) {
        throw Failure(problemsOf("test", report), true);
    }
    return ExperimentConfig::from(report.config);
}

/// Compact JSON, so that a failed comparison shows both sides.
inline std::string shown(const Json& value) {
    return toStrictJson(value);
}

} // namespace thresher::test

#define VERIFY_CONTAINS(text, part)                                                                                    \
    do {                                                                                                               \
        const std::string searchedText = (text);                                                                       \
        QVERIFY2(searchedText.find(part) != std::string::npos, searchedText.c_str());                                  \
    } while (false)
