#pragma once

#include "gui/master/store/block_reader.h"

namespace thresher {

/// Reduces series to what a chart can show.
class ChartReader {
public:
    explicit ChartReader(Database& database) : m_database(database) {}

    api::Curves read(const api::GetCurves& request);
    api::Records read(const api::GetRecords& request);

private:
    using Block = BlockReader::Block;
    using Level = BlockReader::Level;

    std::vector<Block> blocksToChart(TrialId trial, const api::GetCurves& request);
    Curve curveOf(TrialId trial, const std::vector<Block>& blocks, StepRange range, const api::GetCurves& request);
    Band bandOf(const std::vector<TrialId>& group, const api::GetCurves& request);

    Database& m_database;
    BlockReader m_blocks{m_database};
};

} // namespace thresher
