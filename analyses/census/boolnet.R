# BoolNet's exhaustive synchronous search on a complex network, as 2N Boolean genes.
#   Rscript boolnet.R WEIGHTS.csv
# Prints the seconds that the search alone took, then "length basin" for each attractor.
suppressMessages(library(BoolNet))
m <- as.matrix(read.csv(commandArgs(TRUE)[1], header = FALSE, colClasses = "complex"))
w <- rbind(cbind(Re(m), -Im(m)), cbind(Im(m), Re(m)))
genes <- paste0("g", seq_len(nrow(w)))

# In a truth table the last input varies fastest, as the first factor of an outer sum does.
gene <- function(row) {
  fields <- Reduce(function(sums, weight) as.vector(outer(sums, c(-weight, weight), "+")), rev(row), 0)
  list(input = seq_along(row), func = as.integer(fields >= 0), expression = "")
}
# Names on this list would slow BoolNet down about fifteenfold.
interactions <- unname(apply(unname(w), 1, gene))
network <- list(interactions = interactions, genes = genes, fixed = sapply(genes, function(g) -1L))
class(network) <- "BooleanNetwork"

seconds <- system.time(result <- getAttractors(network, returnTable = FALSE, canonical = FALSE))
cat(seconds[["elapsed"]], "\n")
for (a in result$attractors) cat(ncol(a$involvedStates), format(a$basinSize, scientific = FALSE), "\n")
